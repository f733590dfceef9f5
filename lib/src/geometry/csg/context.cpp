#include "geometry/csg/context.hpp"

#include <fmt/format.h>

#include <plumb/runtime.hpp>

#include "base/limits.hpp"

namespace plumb {

BoxSearch CsgContext::search_over(std::vector<Bounds> boxes) const {
    constexpr std::size_t most_scanned = 48;
    BoxSearch index = boxes.size() > most_scanned ? indexer_(boxes) : BoxSearch();
    return [boxes = std::move(boxes), index = std::move(index)](const Bounds& box,
                                                                std::vector<std::uint32_t>& found) {
        found.clear();
        if (index) {
            index(box, found);
            std::erase_if(found, [&](std::uint32_t at) { return !meet(boxes[at], box); });
            std::sort(found.begin(), found.end());
            return;
        }
        for (std::uint32_t at = 0; at < boxes.size(); ++at) {
            if (meet(boxes[at], box)) found.push_back(at);
        }
    };
}

void CsgContext::spend(std::uint64_t steps) {
    if (steps_.fetch_add(steps, std::memory_order_relaxed) + steps <= limits::csg_steps) return;
    throw Error(fmt::format(
        "this CSG tree's brushes cross so often that building it takes more than the limit of {} steps; "
        "split it into smaller trees",
        limits::csg_steps));
}

}  // namespace plumb
