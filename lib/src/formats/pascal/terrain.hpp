#pragma once

#include <memory>
#include <optional>
#include <plumb/scene.hpp>

#include "formats/json/value.hpp"

namespace plumb::pascal {

/// A site's sculpted ground: heights on a square grid in the world, with two triangles to a cell.
class HeightField {
public:
    /// Nothing for a `terrain` that is of another type, or damaged.
    static std::optional<HeightField> read(JsonValue terrain);

    /// Past the grid's edge, the height at the edge.
    [[nodiscard]] double height_at(const Vec2& point) const;
    [[nodiscard]] double spacing() const { return spacing_; }
    [[nodiscard]] std::shared_ptr<const Mesh> mesh() const;

private:
    Vec2 origin_{0};
    double spacing_ = 1;
    std::uint32_t columns_ = 0;
    std::uint32_t rows_ = 0;
    std::vector<double> heights_;  ///< Row by row.
};

}  // namespace plumb::pascal
