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

AllowIndex::AllowIndex(std::span<const Allow> entries) : entries_(entries) {
    for (std::size_t place = 0; place < entries.size(); ++place) {
        const Allow& allow = entries[place];
        const Selector* key = nullptr;
        const auto offer = [&](const Selector& selector) {
            // An id is the likeliest to be in few entries.
            if (selector.pattern.find('*') == std::string::npos &&
                (key == nullptr || selector.field < key->field))
                key = &selector;
        };
        if (allow.match) offer(*allow.match);
        if (allow.between) std::for_each(allow.between->begin(), allow.between->end(), offer);
        (key != nullptr ? by_text_[key->pattern] : others_).push_back(place);
    }
}

void AllowIndex::for_excuses(Rule rule, std::span<const Selectable> objects,
                             FunctionRef<void(std::size_t)> visit) const {
    const auto try_each = [&](const std::vector<std::size_t>& places) {
        for (const std::size_t place : places) {
            if (excuses(entries_[place], rule, objects)) visit(place);
        }
    };
    try_each(others_);
    if (by_text_.empty()) return;
    std::vector<const std::vector<std::size_t>*> lists;
    const auto look_up = [&](std::string_view text) {
        if (const auto found = by_text_.find(text); found != by_text_.end()) lists.push_back(&found->second);
    };
    for (const auto& [object, kind, cell] : objects) {
        look_up(layer_of(*object, kind));
        look_up(name_of(kind));
        if (cell != nullptr) look_up(block_id(object->id, *cell));
        for (const Object* at = object; at != nullptr; at = at->labels->holder.get()) {
            look_up(at->id);
            if (!at->labels) break;
            look_up(at->labels->name);
            std::for_each(at->labels->tags.begin(), at->labels->tags.end(), look_up);
        }
    }
    std::sort(lists.begin(), lists.end());
    lists.erase(std::unique(lists.begin(), lists.end()), lists.end());
    for (const std::vector<std::size_t>* list : lists) try_each(*list);
}

}  // namespace plumb
