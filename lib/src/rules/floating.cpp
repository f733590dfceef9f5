#include <fmt/core.h>

#include "base/words.hpp"
#include "rules/analyses/fall.hpp"
#include "rules/analyses/footings.hpp"

namespace plumb {

void check_floating(CheckContext& context) {
    const auto& footings = context.shared<Footings>();
    const std::vector<std::vector<Ref>> groups = footings.floating_groups();
    context.collect(groups.size(), [&](std::size_t index, Findings& findings) {
        const std::vector<Ref>& members = groups[index];
        std::optional<Finding> finding = context.begin(Rule::floating, members);
        if (!finding) return;
        const std::uint32_t group = footings.group_of(members.front());
        const Fall fall = shortest_fall(context, members, [&](BodyId body, const Cell* cell) {
            if (cell == nullptr && role_of(context.world, body) == Role::grid) return true;
            return footings.group_of({body, cell != nullptr ? *cell : Cell{}}) != group;
        });
        const bool is_alone = members.size() == 1;
        const std::string subject =
            context.label(fall.lowest) +
            (is_alone ? " floats" : fmt::format(" and {} float", counted(members.size() - 1, "other")));
        const char* const them = is_alone ? "it" : "them";
        if (const std::optional<std::string> height = describe_fall(context, fall, *finding)) {
            finding->message = fmt::format("{} {}; lower {} {}", subject, *height, them,
                                           spoken_length(finding->gap.value_or(0)));
        } else {
            finding->message = fmt::format(
                "{0} with nothing below; move {1} over a floor, or mark {1} static", subject, them);
        }
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
