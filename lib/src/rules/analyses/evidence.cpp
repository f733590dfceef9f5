#include "rules/analyses/evidence.hpp"

#include <algorithm>
#include <unordered_set>

namespace plumb {

void set_moved(const WorldState& world, std::span<const Ref> things, Finding& finding) {
    std::vector<std::string>& ids = finding.moved;
    ids.clear();
    if (!finding.move) return;
    std::unordered_set<BodyId> entered;
    std::vector<BodyId> pending;
    const auto add = [&](const Ref& thing) {
        ids.push_back(id_of(world, thing));
        if (has_children(world, thing.body) && entered.insert(thing.body).second)
            for_children_of(world, thing.body, [&](BodyId child) { pending.push_back(child); });
    };
    for (const Ref& thing : things) add(thing);
    while (!pending.empty()) {
        const BodyId next = pending.back();
        pending.pop_back();
        add({next});
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

void set_evidence(const WorldState& world, const Ref& subject, const Ref& other, const Bounds& region,
                  Finding& finding) {
    finding.other = id_of(world, other);
    finding.region = region;
    set_moved(world, {&subject, 1}, finding);
}

}  // namespace plumb
