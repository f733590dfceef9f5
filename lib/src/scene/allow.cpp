#include "scene/allow.hpp"

#include <algorithm>

#include "scene/names.hpp"

namespace plumb {
namespace {

bool picks(const Selector& selector, const Selectable& one) {
    if (selects(selector, *one.object, one.kind)) return true;
    return one.cell != nullptr && selector.field == Selector::Field::id &&
           matches_wildcard(selector.pattern, block_id(one.object->id, *one.cell));
}

bool are_between(const std::array<Selector, 2>& selectors, std::span<const Selectable> objects) {
    bool has_first = false;
    bool has_second = false;
    for (const Selectable& one : objects) {
        const bool is_first = picks(selectors[0], one);
        const bool is_second = picks(selectors[1], one);
        if (!is_first && !is_second) return false;
        has_first = has_first || is_first;
        has_second = has_second || is_second;
    }
    return objects.size() >= 2 && has_first && has_second;
}

}  // namespace

bool excuses(const Allow& allow, Rule rule, std::span<const Selectable> objects) {
    if (allow.rule ? *allow.rule != rule : rule == Rule::data) return false;
    if (allow.between && !are_between(*allow.between, objects)) return false;
    return !allow.match || std::any_of(objects.begin(), objects.end(),
                                       [&](const Selectable& one) { return picks(*allow.match, one); });
}

}  // namespace plumb
