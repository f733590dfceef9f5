#pragma once

#include <plumb/scene.hpp>
#include <span>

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

}  // namespace plumb
