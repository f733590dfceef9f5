#include "report/pictures/sheet.hpp"

#include "base/json_writer.hpp"

namespace plumb {
namespace {

/// Pixels to a metre.
constexpr double scale_of_a_house = 40;

}  // namespace

Sheet::Sheet(const Rect& area) {
    // Pixels.
    constexpr Vec2 room{860, 760};
    constexpr Vec2 least_size{460, 280};
    constexpr double margin = 44;
    constexpr double largest_scale = 140;
    // Metres.
    constexpr double precision = 0.005;

    if (area.min.x > area.max.x) {
        size_ = {least_size.x, 1};
        return;
    }
    const Vec2 extent = glm::max(area.max - area.min, Vec2(precision));
    middle_ = (area.min + area.max) * 0.5;
    scale_ = std::min(room.x / extent.x, room.y / extent.y);
    // A large plan gets up to half as much room again.
    scale_ *= std::clamp(scale_of_a_house / scale_, 1.0, 1.5);
    if (std::max(extent.x, extent.y) > 1) scale_ = std::min(scale_, largest_scale);
    size_ = glm::max(glm::ceil(extent * scale_ + 2 * margin), least_size);
    steps_ = std::pow(10, std::clamp(std::ceil(-std::log10(precision * scale_)), 1.0, 4.0));
}

double Sheet::pen() const {
    return std::clamp(std::sqrt(scale_ / scale_of_a_house), 0.2, 1.0);
}

std::string Sheet::figure(double pixels) const {
    std::string text;
    append_figure(text, std::round(pixels * steps_) / steps_);
    return text;
}

std::string Sheet::pair(const Vec2& pixels) const {
    return figure(pixels.x) + " " + figure(pixels.y);
}

std::string Sheet::line(std::span<const Vec2> points) const {
    std::string data;
    std::string last;
    for (const Vec2& point : points) {
        std::string next = pair(at(point));
        if (next != last) data += (data.empty() ? "M" : " ") + next;
        last = std::move(next);
    }
    return data;
}

std::string Sheet::ring(std::span<const Vec2> points) const {
    return points.empty() ? "" : line(points) + "Z";
}

std::string Sheet::rings(std::span<const Ring> outline) const {
    std::string data;
    for (const Ring& points : outline) data += ring(points);
    return data;
}

}  // namespace plumb
