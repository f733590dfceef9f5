#include "commands/rays/ray_answers.hpp"

#include "base/parallel.hpp"

namespace plumb {

RayAnswers::RayAnswers(const World& world, const RayMaker& maker, const RayOptions& options, Detail detail,
                       std::uint64_t count)
    : world_(world.state()),
      maker_(maker),
      filter_(options.filter),
      lists_all_(options.all),
      detail_(detail),
      batch_(world_, filter_, lists_all_ ? 0 : count) {}

void RayAnswers::prepare() {
    maker_.probe() == ProbeKind::point ? batch_.prepare_points(detail_) : batch_.prepare_rays();
}

void RayAnswers::answer(std::span<const Ray> rays) {
    if (lists_all_) {
        constexpr std::size_t rays_per_turn = 64;
        const ObjectFilter visible(world_, filter_);
        crossings_.resize(rays.size());
        parallel_for(rays.size(), rays_per_turn, [&](std::size_t begin, std::size_t end) {
            for (std::size_t ray = begin; ray < end; ++ray) {
                crossings_[ray] = all_hits(world_, rays[ray], visible);
                express_as_given(crossings_[ray]);
                if (crossings_[ray].empty()) crossings_[ray].emplace_back();
            }
        });
        return;
    }
    nearest_.resize(rays.size());
    if (maker_.probe() == ProbeKind::point) {
        points_.resize(rays.size());
        std::transform(rays.begin(), rays.end(), points_.begin(), [](const Ray& ray) { return ray.origin; });
        batch_.find_nearest(points_, maker_.max_distance(), detail_, nearest_);
    } else {
        batch_.cast(rays, detail_, nearest_);
    }
    express_as_given(nearest_);
}

void RayAnswers::express_as_given(std::span<Hit> hits) const {
    const GivenAxes& axes = maker_.axes();
    if (axes.are_ours()) return;
    for (Hit& hit : hits) {
        hit.distance /= axes.scale;
        hit.point = axes.turned_out(hit.point) / axes.scale;
        hit.normal = axes.turned_out(hit.normal);
    }
}

}  // namespace plumb
