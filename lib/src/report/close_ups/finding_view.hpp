#pragma once

#include <plumb/check.hpp>

#include "geometry/convex.hpp"
#include "world/queries/rooms.hpp"

namespace plumb {

/// A length to show, other than the move.
struct Ruler {
    Vec3 from{0};
    Vec3 to{0};
    std::string text;
};

/// Which of a close-up's parts is wrongly within which, or outside it.
enum class Intrusion : std::uint8_t {
    none,
    subject_in_other,
    subject_in_space,
    other_in_space,
    subject_past_space
};

/// What a close-up must show for its finding to be understood.
struct FindingView {
    std::vector<Ref> subjects;  ///< The finding's own subject first.
    std::vector<Ref> others;    ///< What they are in, over or on.
    std::optional<double> ground;
    bool is_ground_the_other = false;
    std::vector<Prism> space;  ///< What the rule needs to be clear, or to be there.
    std::string space_name;    ///< Without one, the space itself is not drawn.
    Intrusion intrusion = Intrusion::none;
    std::optional<Ruler> ruler;
    std::vector<Vec3> hole;            ///< The lower edge of one that is too short.
    std::optional<Ruler> lengthening;  ///< From that edge to where it should be.
    Vec3 point{0};                     ///< Where the fault is.
    Bounds focus;                      ///< What the picture frames.
};

/// Makes the views of one world.
class FindingViews {
public:
    FindingViews(const WorldState& world, const CheckSettings& settings)
        : world_(world), settings_(settings) {}

    /// Nothing if the finding has no place in the world.
    std::optional<FindingView> of(const Finding& finding);

private:
    void explain(const Finding& finding, FindingView& view);
    void add_room(FindingView& view);

    const WorldState& world_;
    const CheckSettings& settings_;
    std::optional<Rooms> rooms_;
};

}  // namespace plumb
