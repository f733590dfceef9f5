#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "report/pictures/sheet.hpp"
#include "world/queries/drawing.hpp"

namespace plumb {

/// A placed mesh seen from above. Its results are SVG path data, whose length follows the mesh's edges and
/// folds rather than its triangles.
class Relief {
public:
    Relief(const DrawnItem& item, const Sheet& sheet);

    /// The rims of the surfaces that face up. Filled by the non-zero rule, they give the mesh's shadow.
    [[nodiscard]] std::string rims() const { return rims_of(tops_); }
    /// Lines where its faces stand upright.
    [[nodiscard]] std::string uprights() const;

    /// Its rims, or its uprights if nothing of it faces up.
    [[nodiscard]] std::string outline() const { return tops_.empty() ? uprights() : rims(); }

    struct Band {
        std::string rims;
        double height = 0;  ///< From 0 at the bottom of the mesh to 1 at its top.
        Vec2 middle{0};     ///< Of its area, on the sheet.
    };
    /// The surfaces that face up, sorted into `count` bands of height. The lowest is first, and none is
    /// empty.
    [[nodiscard]] std::vector<Band> bands(int count) const;

private:
    /// Sheet X and Y and world height, rounded so that corners which are repeated come out equal.
    using Corner = std::array<long long, 3>;
    using Face = std::array<Corner, 3>;
    using Edge = std::array<Corner, 2>;

    [[nodiscard]] Corner corner_at(const Vec3& point) const;
    static Vec2 on_sheet(const Corner& corner);
    [[nodiscard]] std::string rims_of(std::span<const Face> faces) const;
    void add_upright(Face face);

    const Sheet& sheet_;
    Interval heights_;
    std::vector<Face> tops_;  ///< All wound the same way on the sheet.
    std::vector<Edge> uprights_;
};

}  // namespace plumb
