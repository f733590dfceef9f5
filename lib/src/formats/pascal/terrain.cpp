#include "formats/pascal/terrain.hpp"

#include "formats/gltf/tinygltf.hpp"
#include "formats/json/fields.hpp"
#include "geometry/bounds.hpp"

namespace plumb::pascal {

std::optional<HeightField> HeightField::read(JsonValue terrain) {
    constexpr double most_a_side = 4096;
    constexpr double longest_step = 1000;
    Fields fields(terrain);
    HeightField field;
    fields.require("origin", field.origin_);
    fields.require("spacing", field.spacing_);
    const Vec2 counts(fields.required<double>("cols"), fields.required<double>("rows"));
    const auto step = fields.required<double>("step");
    // Little-endian 16-bit numbers of steps.
    const std::string bytes = decoded_base64(fields.required<std::string_view>("heights"));
    if (fields.problem() || fields.take("type").text() != "heightfield" || counts != glm::floor(counts) ||
        counts != glm::clamp(counts, 2.0, most_a_side) || std::min(field.spacing_, step) <= 0 ||
        std::max(field.spacing_, step) > longest_step ||
        static_cast<double>(bytes.size()) < 2 * counts.x * counts.y)
        return std::nullopt;
    field.columns_ = static_cast<std::uint32_t>(counts.x);
    field.rows_ = static_cast<std::uint32_t>(counts.y);
    field.heights_.resize(std::size_t{field.columns_} * field.rows_);
    for (std::size_t i = 0; i < field.heights_.size(); ++i) {
        field.heights_[i] = step * (static_cast<std::uint8_t>(bytes[2 * i]) +
                                    256.0 * static_cast<std::int8_t>(bytes[2 * i + 1]));
    }
    return field;
}

double HeightField::height_at(const Vec2& point) const {
    const Vec2 last(columns_ - 1, rows_ - 1);
    const Vec2 place = glm::clamp((point - origin_) / spacing_, Vec2(0), last);
    const Vec2 cell = glm::min(glm::floor(place), last - 1.0);
    const Vec2 part = place - cell;
    const auto first = static_cast<std::size_t>(cell.y * columns_ + cell.x);
    const double along = heights_[first + 1];
    const double across = heights_[first + columns_];
    const double past = part.x + part.y - 1;
    return past <= 0 ? along * part.x + across * part.y - heights_[first] * past
                     : along * (1 - part.y) + across * (1 - part.x) + heights_[first + columns_ + 1] * past;
}

std::shared_ptr<const Mesh> HeightField::mesh() const {
    Mesh sheet;
    for (std::uint32_t row = 0; row < rows_; ++row) {
        for (std::uint32_t column = 0; column < columns_; ++column) {
            const std::uint32_t at = row * columns_ + column;
            sheet.geometry.vertices.push_back(
                at_height(origin_ + Vec2(column, row) * spacing_, heights_[at]));
            if (row + 1 == rows_ || column + 1 == columns_) continue;
            sheet.geometry.triangles.push_back({at, at + columns_, at + 1});
            sheet.geometry.triangles.push_back({at + 1, at + columns_, at + columns_ + 1});
        }
    }
    return std::make_shared<const Mesh>(std::move(sheet));
}

}  // namespace plumb::pascal
