#pragma once

#include "support/brute_force.hpp"
#include "support/scenes.hpp"

namespace plumb::testing {

/// Objects of every kind in 12 by 12 m on two levels, on a coarse lattice so that they often touch and share
/// corners. Ids come from small pools, so an item may name a parent or a slab that is not there.
class RandomScene {
public:
    explicit RandomScene(Random& random) : random_(random) {}

    std::string id(char kind) {
        return fmt::format("{}{}", kind, random_.whole(0, kind == 'i' ? 50 : kind == 'w' ? 10 : 4));
    }
    std::string any_id() { return id("iiiiwwsc"[random_.whole(0, 7)]); }
    Cell cell() { return {random_.whole(0, 4), random_.whole(0, 3), random_.whole(0, 4)}; }

    Item item() {
        Item made = box(id('i'), at_height(spot(0.5), random_.whole(0, 3) < 2 ? 0 : 0.5),
                        glm::round(random_.point(1, 4)) * 0.5, random_.chance(0.5) ? 0 : random_.real(-3, 3));
        made.level = level();
        if (random_.chance(0.1)) made.rotation = random_.point(-1, 1);
        if (random_.chance(0.2)) made.mesh = table_;
        if (random_.chance(0.1)) made.support_slab = id('s');
        made.margin = random_.chance(0.2) ? 0.1 : 0;
        made.is_static = random_.chance(0.1);
        made.collides = random_.chance(0.95);
        switch (random_.whole(0, 7)) {
            case 0:
                made.position = {0, 1, 0};
                return hung(made, id('i'), Attachment::none);
            case 1:
                made.position.x /= 2;
                return hung(made, id('w'), random_.chance(0.3) ? Attachment::wall : Attachment::wall_side,
                            random_.chance(0.5) ? Side::front : Side::back);
            case 2:
                made.position.y = -1;
                return hung(made, id('c'), Attachment::ceiling);
            default:
                return made;
        }
    }

    AnyObject object() {
        const int kind = random_.whole(0, 9);
        if (kind == 0)
            return on_a_level(with(slab(id('s'), outline(), 0.2 * random_.whole(-1, 3), holes()),
                                   [](Slab& made) { made.thickness = 0.2; }));
        if (kind == 1) return on_a_level(ceiling(id('c'), outline(), holes()));
        if (kind > 3) return item();
        Wall made = wall(id('w'), spot(4), spot(4), 0.1 * random_.whole(1, 3));
        made.curve_offset = random_.chance(0.1) ? 0.5 : 0;
        for (int n = random_.whole(0, 2); n > 0; --n) {
            made.openings.push_back({{fmt::format("{}o{}", made.id, n)},
                                     n == 1 ? Kind::door : Kind::opening,
                                     random_.whole(1, 8) * 0.5,
                                     1,
                                     2});
        }
        return on_a_level(made);
    }

    /// With flaws, such as repeated ids, which leave some objects out.
    Scene whole() {
        Scene scene = scene_of(blocks({cell(), cell(), cell()}));
        scene.levels.push_back({{"upper"}});
        for (int n = 0; n < 90; ++n) std::visit([&](const auto& made) { add(scene, made); }, object());
        return scene;
    }

private:
    std::uint32_t level() { return random_.chance(0.7) ? 0 : 1; }
    template <class Type>
    Type on_a_level(Type made) {
        made.level = level();
        return made;
    }
    Vec2 spot(double lattice) { return glm::round(random_spot(random_, 0, 12) / lattice) * lattice; }
    Polygon outline() {
        const Vec2 corner = spot(4) - 4.0;
        return random_.chance(0.5) ? rectangle(corner.x, corner.y, corner.x + 8, corner.y + 8)
                                   : random_star(random_, corner + 4.0, 6);
    }
    std::vector<Polygon> holes() {
        return random_.chance(0.5) ? std::vector<Polygon>()
                                   : std::vector<Polygon>{random_star(random_, spot(1), 3)};
    }

    Random& random_;
    std::shared_ptr<const Mesh> table_ = std::make_shared<const Mesh>(
        Mesh{boxes_mesh({{{-0.1, 0, -0.1}, {0.1, 0.9, 0.1}}, {{-0.5, 0.9, -0.5}, {0.5, 1, 0.5}}})});
};

}  // namespace plumb::testing
