#include <doctest/doctest.h>

#include "geometry/centre_line.hpp"
#include "geometry/outline.hpp"
#include "geometry/trapezoids.hpp"
#include "support/brute_force.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

int pieces_over(const std::vector<Quad>& pieces, const Vec2& point) {
    return static_cast<int>(std::count_if(pieces.begin(), pieces.end(),
                                          [&](const Quad& piece) { return encloses(piece, point); }));
}

/// Corners on a coarse lattice, so that edges often touch, overlap and run along the axes.
Ring lattice_ring(Random& random, int corners) {
    Ring ring;
    for (int corner = 0; corner < corners; ++corner)
        ring.emplace_back(random.whole(0, 5), random.whole(0, 5));
    return ring;
}

}  // namespace

TEST_CASE("the pieces of an outline less its holes cover it exactly once") {
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec2 middle = trial % 3 == 0 ? Vec2(528980.85, 183526.1) : Vec2(0);
        const Ring outline = random_star(random, middle, 5);
        std::vector<Ring> holes(static_cast<std::size_t>(random.whole(0, 4)));
        for (Ring& hole : holes) {
            const Vec2 corner = middle + glm::round(random_spot(random, -4, 3));
            hole = random.chance(0.5) ? random_star(random, corner, 2)
                                      : Ring{corner, corner + Vec2(2, 0), corner + 2.0, corner + Vec2(0, 2)};
        }
        const std::vector<Quad> pieces = convex_pieces(outline, holes);
        for (int sample = 0; sample < 60; ++sample) {
            const Vec2 point = middle + random_spot(random, -5, 5);
            REQUIRE(pieces_over(pieces, point) ==
                    (plain_encloses(outline, point) && !plain_in_a_hole(holes, point) ? 1 : 0));
        }
    }
}

TEST_CASE("holes heaped on each other cut out their union") {
    Random random(3);
    std::vector<Ring> holes(300);
    for (Ring& hole : holes) hole = random_star(random, random_spot(random, -1, 1), 2);
    const std::vector<Quad> pieces = convex_pieces({{-4, -4}, {4, -4}, {4, 4}, {-4, 4}}, holes);
    for (int sample = 0; sample < 200; ++sample) {
        const Vec2 point = random_spot(random, -4, 4);
        REQUIRE(pieces_over(pieces, point) == (plain_in_a_hole(holes, point) ? 0 : 1));
    }
}

TEST_CASE(
    "the sweep finds a crossing just when two edges properly cross, and else cuts by the even-odd rule") {
    Random random(2);
    int simple = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        const Ring ring = without_spikes(lattice_ring(random, random.whole(3, 7)));
        const Trapezoids cut = cut_into_trapezoids({&ring, 1}, AtCrossing::stop);
        REQUIRE(cut.crossing.has_value() == plain_edges_cross(ring, ring));
        if (cut.crossing) continue;
        ++simple;
        for (int sample = 0; sample < 10; ++sample) {
            const Vec2 point = random_spot(random, 0, 5);
            REQUIRE(pieces_over(cut.pieces, point) == (encloses(ring, point) ? 1 : 0));
        }
    }
    CHECK(simple > 1000);
}

TEST_CASE("repeated points and spikes go, wherever the ring starts") {
    Ring ring{{0, 0}, {0, 4}, {0, 4}, {4, 4}, {4, 0}, {7, 0}, {0, 0}};
    for (std::size_t turn = 0; turn < ring.size(); ++turn) {
        std::rotate(ring.begin(), ring.begin() + 1, ring.end());
        CHECK(without_spikes(ring).size() == 4);
        CHECK(signed_area(without_spikes(ring)) == -16);
    }
}

TEST_CASE("an arc passes through its ends and its middle, toward the back") {
    for (const double offset : {1.0, -0.3, 2.0, 3.5}) {
        const CentreLine line({1, 1}, {5, 1}, offset);
        CHECK(glm::distance(line.point(line.length() / 2), Vec2(3, 1 - offset)) < 1e-12);
        CHECK(glm::distance(line.point(line.length() * (1 - 1e-12)), Vec2(5, 1)) < 1e-9);
        const Ring points = line.polyline(line.steps(0));
        CHECK(glm::distance((points[0] + points[1]) / 2.0, line.point(line.length() / line.steps(0) / 2)) <=
              0.00025);
    }
}

TEST_CASE("a convex hull keeps only the corners") {
    CHECK(convex_hull({{0, 0}, {1, 1}, {2, 0}, {1, 0}, {2, 2}, {0, 2}, {0, 0}}) ==
          Ring{{0, 0}, {2, 0}, {2, 2}, {0, 2}});
    CHECK(convex_hull({{0, 0}, {1, 1}, {3, 3}}) == Ring{{0, 0}, {3, 3}});
}
