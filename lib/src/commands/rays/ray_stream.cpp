#include "commands/rays/ray_stream.hpp"

#include "base/output.hpp"
#include "base/parallel.hpp"
#include "commands/rays/ray_answers.hpp"
#include "commands/rays/ray_file.hpp"
#include "commands/stopwatch.hpp"

namespace plumb {
namespace {

/// Answers batches of rays into one report. Nothing is written before the first batch.
class RayReport {
public:
    RayReport(const World& world, std::ostream& out, const RayOptions& options)
        : world_(world), out_(out), options_(options) {}

    void answer(std::span<const Ray> rays) {
        const RayAnswers answers =
            timed(seconds_, [&] { return RayAnswers(world_, rays, options_.filter, options_.all); });
        if (done_ == 0) write_checked(out_, ray_report_start(options_.format));
        print(answers, rays.size());
        done_ += rays.size();
        if (options_.progress) options_.progress(done_);
    }

    /// Returns the seconds spent answering.
    double finish() {
        if (done_ == 0) write_checked(out_, ray_report_start(options_.format));
        write_checked(out_, ray_report_end(options_.format));
        flush_checked(out_);
        return seconds_;
    }

private:
    void print(const RayAnswers& answers, std::size_t count) {
        constexpr std::size_t rays_per_piece = 1024;
        pieces_.resize((count + rays_per_piece - 1) / rays_per_piece);
        parallel_for(count, rays_per_piece, [&](std::size_t begin, std::size_t end) {
            // Moved out, since neighbouring strings share a cache line.
            std::string text = std::move(pieces_[begin / rays_per_piece]);
            text.clear();
            for (std::size_t ray = begin; ray < end; ++ray)
                answers.append(text, options_.format, ray, done_ + ray);
            pieces_[begin / rays_per_piece] = std::move(text);
        });
        for (const std::string& piece : pieces_) write_checked(out_, piece);
        flush_checked(out_);
    }

    const World& world_;
    std::ostream& out_;
    const RayOptions& options_;
    std::vector<std::string> pieces_;
    std::uint64_t done_ = 0;
    double seconds_ = 0;
};

RayRange checked_range_of(const RayOptions& options) {
    const RayRange range{options.min_distance, options.max_distance};
    check_ray_range(range);
    return range;
}

}  // namespace

StreamResult cast_ray(const World& world, const Vec3& origin, const Vec3& direction, std::ostream& out,
                      const RayOptions& options) {
    const Ray ray = checked_ray(origin, direction, checked_range_of(options));
    RayReport report(world, out, options);
    report.answer({&ray, 1});
    return {report.finish()};
}

double cast_rays(const World& world, TextInput& input, std::ostream& out, const RayOptions& options) {
    // A ray may have any number of crossings, so fewer such rays are held at once.
    const std::size_t rays_per_batch = options.all ? 4096 : 65536;
    RayFile file(input, checked_range_of(options));
    RayReport report(world, out, options);
    std::vector<Ray> rays;
    for (file.read(rays_per_batch, rays); !rays.empty(); file.read(rays_per_batch, rays)) report.answer(rays);
    return report.finish();
}

StreamResult cast_rays(const World& world, const std::string& path, std::ostream& out,
                       const RayOptions& options) {
    TextInput input = TextInput::open(path, InputKind::stream);
    return {cast_rays(world, input, out, options)};
}

}  // namespace plumb
