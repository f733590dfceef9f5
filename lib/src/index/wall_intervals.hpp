#pragma once

#include <cstdint>

#include "geometry/interval.hpp"
#include "index/hash_grid.hpp"

namespace plumb {

enum class Faces : std::uint8_t { front = 1, back = 2, both = 3 };

/// The part of a wall that something takes, in metres along it from its start and up it from its base.
struct WallPatch {
    Interval along;
    Interval up;
    Faces faces = Faces::both;
};

/// The smaller of the two overlaps, in metres whatever the wall's length. Negative if the patches are apart
/// or on different faces.
inline double overlap_of(const WallPatch& a, const WallPatch& b) {
    if ((static_cast<unsigned>(a.faces) & static_cast<unsigned>(b.faces)) == 0) return -infinity;
    return std::min(common_part(a.along, b.along).length(), common_part(a.up, b.up).length());
}

/// Finds what is near a patch among all that one wall carries.
class WallIntervals {
public:
    void insert(HashGrid::Id id, const WallPatch& patch) { grid_.insert(id, face_rect(patch)); }
    /// `patch` is the one it was inserted with.
    void remove(HashGrid::Id id, const WallPatch& patch) { grid_.remove(id, face_rect(patch)); }
    /// Calls `visit` for each entry that overlaps `patch` on either face, and for some that touch it.
    void query(const WallPatch& patch, FunctionRef<void(HashGrid::Id)> visit) const {
        grid_.query(face_rect(patch), visit);
    }
    [[nodiscard]] bool holds(HashGrid::Id id, const WallPatch& patch) const {
        return grid_.holds(id, face_rect(patch));
    }
    [[nodiscard]] const HashGrid& grid() const { return grid_; }

private:
    static Rect face_rect(const WallPatch& patch) {
        return {{patch.along.low, patch.up.low}, {patch.along.high, patch.up.high}};
    }

    HashGrid grid_;
};

}  // namespace plumb
