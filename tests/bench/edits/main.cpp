// Measures how the cost of an edit and the queries after it grows with the scene, and whether edits grow
// memory. The exit status tells whether the answers were right; a missed target is only printed.

#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <plumb/streams.hpp>
#include <plumb/world.hpp>

#include "bench/measure.hpp"
#include "support/files.hpp"
#include "support/town.hpp"

namespace plumb::bench {
namespace {

/// Edits a town at random places, so that a large one is not served from the processor's cache.
class Editor {
public:
    explicit Editor(std::size_t items) : world_(testing::town_scene(items)), items_(items) {}

    /// Nudges an item, or every eighth time deletes and makes it again; then asks about it.
    void step() {
        const Item item = nudged_item();
        const std::string& id = item.id;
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

    /// The same rounds as lines of `plumb query`, without deletions.
    std::string requests(int count, bool wants_findings) {
        std::string lines;
        for (int n = 0; n < count; ++n) {
            const Item item = nudged_item();
            const std::string pose =
                fmt::format(R"("position": [{:.3f}, {}, {}], "rotation": [0, {:.3f}, 0])", item.position.x,
                            item.position.y, item.position.z, std::get<Vec3>(item.rotation).y);
            lines += fmt::format(R"({{"op": "update", "id": "{0}", "set": {{{1}}}}}
{{"op": "canPlaceOnFloor", "level": "level_{2}", {1}, "dimensions": [1, 1, 1], "findings": {6}}}
{{"op": "raycast", "origin": [{3:.3f}, {4}, {5}], "direction": [0, -1, 0]}}
{{"op": "below", "id": "{0}"}}
)",
                                 item.id, pose, item.level, item.position.x, item.level * 3 + 2.9,
                                 item.position.z, wants_findings);
        }
        return lines;
    }

    void serve(const std::string& path) {
        std::ostringstream answers;
        serve_queries(world_, path, answers);
        is_right_ &= answers.view().find("\"ok\":false") == std::string_view::npos;
    }

    [[nodiscard]] bool is_right() const { return is_right_; }

private:
    Item nudged_item() {
        Item item =
            std::get<Item>(world_.find(fmt::format("item_{}", random_.bits() % items_)).value_or(Item()));
        item.position.x = std::round(item.position.x) + random_.real(-0.1, 0.1);
        item.rotation = Vec3(0, random_.real(-3, 3), 0);
        return item;
    }

    World world_;
    std::size_t items_;
    testing::Random random_{3};
    std::size_t steps_ = 0;
    bool is_right_ = true;
};

void take_steps(Editor& editor, int count) {
    for (int step = 0; step < count; ++step) editor.step();
}

/// What is taken of the heap, and all that is mapped outside it, as long lists are.
double bytes_in_use() {
    std::size_t data_pages = 0;
    {
        std::ifstream pages("/proc/self/statm");
        for (int field = 0; field < 6; ++field) pages >> data_pages;
        if (!pages) throw std::runtime_error("cannot read /proc/self/statm");
    }
    return static_cast<double>(data_pages * static_cast<std::size_t>(getpagesize()) - mallinfo2().fordblks);
}

}  // namespace
}  // namespace plumb::bench

int main() try {
    using namespace plumb::bench;
    constexpr int steps = 50'000;
    Editor small(2000);
    Editor large(200'000);
    const auto print_growth = [](const std::string& way, const std::vector<double>& best) {
        print_at_most(
            way + ": 200000 items / 2000", best[1] / best[0], 2,
            fmt::format("{:.1f} us against {:.1f} us", best[1] * 1e6 / steps, best[0] * 1e6 / steps));
    };
    print_growth("rounds by the library",
                 race(7, {[&] { take_steps(small, steps); }, [&] { take_steps(large, steps); }}));
    plumb::testing::ScratchFolder folder;
    for (const bool wants_findings : {false, true}) {
        const std::string for_small = folder.write("small.jsonl", small.requests(steps, wants_findings));
        const std::string for_large = folder.write("large.jsonl", large.requests(steps, wants_findings));
        print_growth(
            wants_findings ? "the same with each placement's findings" : "rounds by the protocol",
            race(wants_findings ? 1 : 5, {[&] { small.serve(for_small); }, [&] { large.serve(for_large); }}));
    }

    const double before = bytes_in_use();
    take_steps(small, 1'000'000);
    const double growth = bytes_in_use() - before;
    print_at_most("a million edits: growth in bytes an edit", growth / 1e6, 0.1,
                  fmt::format("{} bytes in all", growth));
    return expect(small.is_right() && large.is_right(), "a query did not find the item just edited") ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
