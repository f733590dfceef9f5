#pragma once

#include <plumb/check.hpp>

#include "world/queries/objects.hpp"

/// Who is who in a game level.
namespace plumb {

enum class Part : std::uint8_t {
    none,  ///< It has no solid.
    scenery,
    sky,  ///< Scenery round everything else, which neither holds nor hides.
    prop,
};

/// One item, or several that make one thing.
struct Prop {
    std::vector<BodyId> parts;  ///< The largest first.
    Bounds bounds;              ///< Tight.
};

class ObjectRoles {
public:
    ObjectRoles(const WorldState& world, const CheckSettings& settings);

    [[nodiscard]] Part part_of(BodyId body) const { return parts_[body]; }
    /// Whether the player never sees it.
    [[nodiscard]] bool is_proxy(BodyId body) const { return proxies_[body]; }
    /// Without the proxies.
    [[nodiscard]] const std::vector<Prop>& props() const { return props_; }
    static constexpr std::uint32_t no_prop = 0xffffffff;
    [[nodiscard]] std::uint32_t prop_of(BodyId body) const { return prop_of_[body]; }
    /// Around all the scenery but the sky.
    [[nodiscard]] const Bounds& scenery_bounds() const { return scenery_bounds_; }
    /// Whether a prop is too far from the scenery, and from the props that are not.
    [[nodiscard]] bool is_stray(std::uint32_t prop) const { return strays_[prop]; }
    /// The bottom of the lowest `unchecked` object that is wide enough to be a floor.
    [[nodiscard]] double lowest_unknown_floor() const { return lowest_unknown_floor_; }

private:
    void find_skies(const WorldState& world, std::span<const Bounds> bounds);
    void find_strays();

    std::vector<Part> parts_;
    std::vector<bool> proxies_;
    std::vector<Prop> props_;
    std::vector<std::uint32_t> prop_of_;
    std::vector<bool> strays_;
    Bounds scenery_bounds_;
    double lowest_unknown_floor_ = infinity;
};

/// Whether its mesh is never drawn, or only in place of another.
bool is_a_proxy(const WorldState& world, BodyId body);
/// Whether an animation or physics moves it.
bool starts_anywhere(const WorldState& world, BodyId item);

}  // namespace plumb
