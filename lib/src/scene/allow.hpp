#pragma once

#include <plumb/scene.hpp>
#include <span>
#include <unordered_map>

#include "base/function_ref.hpp"

namespace plumb {

/// An object as selectors see it.
struct Selectable {
    const Object* object = nullptr;
    Kind kind = Kind::item;
    const Cell* cell = nullptr;  ///< For a block, which answers to its own id and to its grid's.
};

/// Whether `allow` excuses a finding of `rule` about `objects`. With `between`, there must be two or more,
/// each selected by one of its selectors, and neither selector left without an object of its own.
bool excuses(const Allow& allow, Rule rule, std::span<const Selectable> objects);

/// Finds the entries of a long list that excuse a finding, without trying each.
class AllowIndex {
public:
    /// `entries` must outlive this.
    explicit AllowIndex(std::span<const Allow> entries);

    /// Calls `visit` with the place of each entry that `excuses` the finding.
    void for_excuses(Rule rule, std::span<const Selectable> objects,
                     FunctionRef<void(std::size_t)> visit) const;

private:
    std::span<const Allow> entries_;
    /// By a pattern with no `*`, which some property of some object must then equal.
    std::unordered_map<std::string_view, std::vector<std::size_t>> by_text_;
    std::vector<std::size_t> others_;
};

}  // namespace plumb
