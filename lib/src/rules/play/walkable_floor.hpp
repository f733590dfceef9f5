#pragma once

#include <set>

#include "rules/play/height_field.hpp"
#include "rules/play/players.hpp"

namespace plumb {

/// Where the player can get to from its start, by walking and by dropping, on a grid of a quarter of its
/// width.
class WalkableFloor {
public:
    explicit WalkableFloor(CheckContext& context);

    /// A place, at the height of the floor beside it, where the player steps off.
    struct Fall {
        Column column;
        Vec3 point;
        bool is_endless;
    };

    /// So it is without a player that stands on something.
    [[nodiscard]] bool empty() const { return places_ == 0; }
    [[nodiscard]] const Player& player() const { return player_; }
    /// Metres. It is coarser in a vast level.
    [[nodiscard]] double cell() const { return cell_; }
    /// How wide the player is on the grid: three columns, or one that is as wide as it is.
    [[nodiscard]] double footprint() const { return covers_one_column() ? cell_ : 3 * cell_; }
    [[nodiscard]] const std::vector<Fall>& falls() const { return falls_; }
    /// The share of its edge that has an endless fall beyond it.
    [[nodiscard]] double open_share() const;
    /// Around it.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// The heights at which it is over or under a point of the plan.
    [[nodiscard]] std::vector<double> heights_at(const Vec2& point) const;

private:
    struct Place {
        Column column;
        int height;
    };
    [[nodiscard]] bool covers_one_column() const { return cell_ >= 2 * player_.radius; }
    /// Where the player is after a step onto `column` from `height`: on something, over nothing (-1), or
    /// stopped.
    std::optional<int> step_onto(const Column& column, int height);
    /// Whether it was new.
    bool reach(const Place& place);
    [[nodiscard]] bool is_reached_near(const Column& column, int height);
    /// False if it takes too many cells.
    bool flood(std::span<const Player> players);

    Player player_{NodeId::none};
    double cell_ = 0;
    std::unique_ptr<HeightField> field_;
    int climb_ = 0;  ///< In steps of the field, as is the next.
    int tall_ = 0;
    std::set<std::pair<std::uint64_t, int>> more_reached_;  ///< In columns that have several floors.
    std::vector<Fall> falls_;
    std::size_t places_ = 0;
    std::size_t walled_ = 0;
    Bounds bounds_;
};

}  // namespace plumb
