#pragma once

#include <algorithm>
#include <cstddef>
#include <glm/ext/vector_int2.hpp>
#include <vector>

#include "geometry/bounds.hpp"

namespace plumb {

/// Which parts of a sheet already hold something that a label or a number should keep clear of.
class TakenSpace {
public:
    /// `grain` is the side of the smallest patch that it tells apart.
    TakenSpace(const Vec2& size, double grain)
        : grain_(grain), cells_(size / grain + 1.0), taken_(static_cast<std::size_t>(cells_.x) * cells_.y) {}

    void take(const Rect& rect) {
        each_row(
            rect, [](auto first, auto last) { std::fill(first, last, true); }, taken_);
    }

    [[nodiscard]] bool is_free(const Rect& rect) const {
        bool free = true;
        each_row(
            rect, [&](auto first, auto last) { free = free && std::find(first, last, true) == last; },
            taken_);
        return free;
    }

private:
    template <class Visit, class Cells>
    void each_row(const Rect& rect, const Visit& visit, Cells& cells) const {
        const glm::ivec2 low = glm::clamp(rect.min / grain_, Vec2(0), Vec2(cells_));
        const glm::ivec2 high = glm::clamp(rect.max / grain_ + 1.0, Vec2(low), Vec2(cells_));
        for (std::ptrdiff_t row = low.y; row < high.y; ++row) {
            visit(cells.begin() + row * cells_.x + low.x, cells.begin() + row * cells_.x + high.x);
        }
    }

    double grain_;
    glm::ivec2 cells_;
    std::vector<bool> taken_;
};

}  // namespace plumb
