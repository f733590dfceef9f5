// Measures how the cost of an edit and the queries after it grows with the scene, and whether edits grow
// memory. The exit status tells whether the answers were right; a missed target is only printed.

#include <malloc.h>

#include <plumb/world.hpp>

#include "bench/measure.hpp"
#include "support/town.hpp"

namespace plumb::bench {
namespace {

/// Edits a town at random places, so that a large one is not served from the processor's cache.
class Editor {
public:
    explicit Editor(std::size_t items) : world_(testing::town_scene(items)), items_(items) {}

    /// Nudges an item, or every eighth time deletes and makes it again; then asks about it.
    void step() {
        const std::string id = fmt::format("item_{}", random_.bits() % items_);
        Item item = std::get<Item>(world_.find(id).value_or(Item()));
        item.position.x = std::round(item.position.x) + random_.real(-0.1, 0.1);
        item.rotation = Vec3(0, random_.real(-3, 3), 0);
        if (++steps_ % 8 == 0) {
            world_.remove(id);
            world_.create(item);
        } else {
            world_.update(item);
        }
        const Placement placement = world_.can_place(item);
        const std::optional<RayHit> hit =
            world_.raycast({{item.position.x, item.level * 3 + 2.9, item.position.z}});
        const Below below = world_.below(id);
        is_right_ &=
            !placement.valid && hit && hit->id.starts_with(id) && below.supported == (item.position.y == 0);
    }

    [[nodiscard]] bool is_right() const { return is_right_; }

private:
    World world_;
    std::size_t items_;
    testing::Random random_{3};
    std::size_t steps_ = 0;
    bool is_right_ = true;
};

void take_steps(Editor& editor, int count) {
    for (int step = 0; step < count; ++step) editor.step();
}

double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

}  // namespace
}  // namespace plumb::bench

int main() try {
    using namespace plumb::bench;
    constexpr int steps = 50'000;
    Editor small(2000);
    Editor large(200'000);
    const std::vector<double> best =
        race(7, {[&] { take_steps(small, steps); }, [&] { take_steps(large, steps); }});
    print_at_most("edit and queries: 200000 items / 2000", best[1] / best[0], 2,
                  fmt::format("{:.1f} us against {:.1f} us", best[1] * 1e6 / steps, best[0] * 1e6 / steps));

    const double before = heap_bytes();
    take_steps(small, 1'000'000);
    print_at_most("a million edits: growth in bytes an edit", (heap_bytes() - before) / 1e6, 0.1,
                  fmt::format("{} bytes in all", heap_bytes() - before));
    return expect(small.is_right() && large.is_right(), "a query did not find the item just edited") ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
