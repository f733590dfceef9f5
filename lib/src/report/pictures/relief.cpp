#include "report/pictures/relief.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <map>

namespace plumb {
namespace {

constexpr double corners_to_a_pixel = 20;
constexpr double corners_to_a_metre_up = 1000;
/// A face whose unit normal rises less than this stands upright.
constexpr double upright_slope = 0.1;

}  // namespace

Relief::Relief(const DrawnItem& item, const Sheet& sheet) : sheet_(sheet), heights_(item.heights) {
    std::vector<Face> bottoms;
    double top_area = 0;
    double bottom_area = 0;
    double volume = 0;
    const bool mirrored = glm::determinant(item.frame.axes) < 0;
    for (const auto& triangle : item.mesh->triangles) {
        std::array<Vec3, 3> at{};
        for (std::size_t i = 0; i < 3; ++i) at[i] = item.frame.point(item.mesh->vertices[triangle[i]]);
        if (mirrored) std::swap(at[1], at[2]);
        const Face face{corner_at(at[0]), corner_at(at[1]), corner_at(at[2])};
        const Vec3 normal = glm::cross(at[1] - at[0], at[2] - at[0]);
        if (std::abs(normal.y) < upright_slope * glm::length(normal)) add_upright(face);
        if (normal.y != 0) (normal.y > 0 ? tops_ : bottoms).push_back(face);
        (normal.y > 0 ? top_area : bottom_area) += std::abs(normal.y);
        volume += normal.y * (at[0].y + at[1].y + at[2].y - 3 * heights_.low);
    }
    // A mesh may be wound the other way: an open one then faces down, and a closed one has a negative volume.
    const bool closed = std::abs(top_area - bottom_area) < 1e-6 * top_area;
    if (closed ? volume < 0 : top_area < bottom_area / 2) tops_ = std::move(bottoms);
    std::sort(uprights_.begin(), uprights_.end());
    uprights_.erase(std::unique(uprights_.begin(), uprights_.end()), uprights_.end());
}

Relief::Corner Relief::corner_at(const Vec3& point) const {
    const Vec2 at = sheet_.at(in_plan(point)) * corners_to_a_pixel;
    return {std::llround(at.x), std::llround(at.y),
            std::llround((point.y - heights_.low) * corners_to_a_metre_up)};
}

Vec2 Relief::on_sheet(const Corner& corner) {
    return Vec2(corner[0], corner[1]) / corners_to_a_pixel;
}

void Relief::add_upright(Face face) {
    for (Corner& corner : face) corner[2] = 0;
    std::sort(face.begin(), face.end());
    if (face.front() != face.back()) uprights_.push_back({face.front(), face.back()});
}

std::string Relief::uprights() const {
    std::string data;
    for (const auto& [from, to] : uprights_) {
        data += "M" + sheet_.pair(on_sheet(from)) + " " + sheet_.pair(on_sheet(to));
    }
    return data;
}

std::string Relief::rims_of(std::span<const Face> faces) const {
    // An edge between two faces is run once each way. What is left leaves every corner as often as it
    // arrives.
    std::multimap<Corner, Corner> rim;
    const auto add_edge = [&](const Corner& from, const Corner& to) {
        const auto [first, last] = rim.equal_range(to);
        const auto back = std::find_if(first, last, [&](const auto& edge) { return edge.second == from; });
        back != last ? rim.erase(back) : rim.emplace(from, to);
    };
    for (const Face& face : faces) {
        for (std::size_t i = 0; i < 3; ++i) {
            if (face[i] != face[(i + 1) % 3]) add_edge(face[i], face[(i + 1) % 3]);
        }
    }
    std::string data;
    while (!rim.empty()) {
        char command = 'M';
        for (auto edge = rim.begin(); edge != rim.end(); command = ' ') {
            const auto taken = rim.extract(edge);
            data += command + sheet_.pair(on_sheet(taken.key()));
            edge = rim.find(taken.mapped());
        }
        data += 'Z';
    }
    return data;
}

std::vector<Relief::Band> Relief::bands(int count) const {
    const double top = std::max(heights_.length() * corners_to_a_metre_up, 1.0);
    std::map<int, std::vector<Face>> by_height;
    for (const Face& face : tops_) {
        const double height = static_cast<double>(face[0][2] + face[1][2] + face[2][2]) / 3;
        by_height[std::min(count - 1, static_cast<int>(height / top * count))].push_back(face);
    }
    std::vector<Band> bands;
    for (const auto& [index, faces] : by_height) {
        Vec2 moment{0};
        double area = 0;
        for (const Face& face : faces) {
            const std::array<Vec2, 3> at{on_sheet(face[0]), on_sheet(face[1]), on_sheet(face[2])};
            const double own = std::abs(signed_area(at));
            moment += (at[0] + at[1] + at[2]) * (own / 3);
            area += own;
        }
        if (area > 0) bands.push_back({rims_of(faces), index / (count - 1.0), moment / area});
    }
    return bands;
}

}  // namespace plumb
