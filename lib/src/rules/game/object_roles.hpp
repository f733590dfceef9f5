#pragma once

#include "rules/game/assemblies.hpp"

/// Who is who in a game level.
namespace plumb {

enum class Part : std::uint8_t {
    none,  ///< It has no solid.
    scenery,
    sky,     ///< Scenery round everything else, which neither holds nor hides.
    unseen,  ///< It is not drawn, or is a blade of scattered grass. It is not judged, and holds and hides
             ///< nothing.
    prop,
};

/// Why a thing may start in the air.
enum class Motion : std::uint8_t { none, physics, pickup, animation };

struct Prop : Thing {
    bool is_large = false;  ///< Scenery but for touching no other.
    bool is_stray = false;  ///< Too far from the scenery, and from the props that are not.
    Motion motion = Motion::none;
    bool is_see_through = false;  ///< As glass, smoke and beams of light are.
    bool is_in_a_gadget = false;  ///< A lesser part of a small scripted instance, such as a cannon.
};

class ObjectRoles {
public:
    explicit ObjectRoles(CheckContext& context);

    [[nodiscard]] Part part_of(BodyId body) const { return parts_[body]; }
    /// Whether the player sees it, and it is no sky.
    [[nodiscard]] bool is_seen(BodyId body) const {
        return parts_[body] == Part::prop || (parts_[body] == Part::scenery && !is_a_proxy(world_, body));
    }
    [[nodiscard]] const std::vector<Prop>& props() const { return props_; }
    static constexpr std::uint32_t no_prop = 0xffffffff;
    [[nodiscard]] std::uint32_t prop_of(BodyId body) const { return prop_of_[body]; }
    /// The large things that were found to be in place.
    [[nodiscard]] const std::vector<BodyId>& settled() const { return settled_; }
    /// How many of those have a shape.
    [[nodiscard]] std::size_t settled_copies(std::uint32_t shape) const {
        return shape < settled_copies_.size() ? settled_copies_[shape] : 0;
    }
    /// Around all the scenery but the sky.
    [[nodiscard]] const Bounds& scenery_bounds() const { return scenery_bounds_; }

    /// Whether the player carries it, or is it.
    [[nodiscard]] bool is_of_the_player(BodyId body) const;
    /// Whether all that it draws lets light through.
    [[nodiscard]] bool is_see_through(BodyId body) const;
    /// Or fog: it is seen through, and stops nothing.
    [[nodiscard]] bool is_water(BodyId body) const;
    /// Whether a tool put it there, with many others. The cells of a grid are laid by hand.
    static bool is_scattered(const WorldState& world, BodyId body);
    /// Whether its mesh is never drawn, or only in place of another.
    static bool is_a_proxy(const WorldState& world, BodyId body);

private:
    void add_prop(Thing thing, bool is_large);
    void find_skies(std::span<const Bounds> bounds);
    void find_loose(std::span<const Thing> large, double tolerance);
    void find_strays();
    void find_gadgets(std::span<const Bounds> bounds);

    const WorldState& world_;
    const NodeTree& tree_;
    std::vector<Part> parts_;
    std::vector<Prop> props_;
    std::vector<std::uint32_t> prop_of_;
    std::vector<BodyId> settled_;
    std::vector<std::size_t> settled_copies_;
    Bounds scenery_bounds_;
};

}  // namespace plumb
