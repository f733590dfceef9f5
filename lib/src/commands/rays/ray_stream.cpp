#include "commands/rays/ray_stream.hpp"

#include "base/atomic_file.hpp"
#include "base/output.hpp"
#include "base/parallel.hpp"
#include "commands/output_files.hpp"
#include "commands/rays/ray_writer.hpp"
#include "commands/stopwatch.hpp"
#include "formats/bare_scene.hpp"
#include "formats/npy/spool.hpp"
#include "formats/readers.hpp"

namespace plumb {
namespace {

/// Writes batches of answers as one report. Nothing is written before the first batch.
class RayReport {
public:
    /// An array starts with its length, so unless that is known, its records wait in a file until the end.
    RayReport(const RayWriter& writer, std::ostream& out, RayFormat format,
              std::optional<std::uint64_t> records)
        : writer_(writer), out_(out), records_(records.value_or(0)) {
        if (format == RayFormat::npy && !records) spool_.emplace();
    }

    [[nodiscard]] std::uint64_t done() const { return done_; }

    void add(const RayAnswers& answers) {
        constexpr std::size_t rays_per_piece = 1024;
        pieces_.resize((answers.size() + rays_per_piece - 1) / rays_per_piece);
        parallel_for(answers.size(), rays_per_piece, [&](std::size_t begin, std::size_t end) {
            // Moved out, since neighbouring strings share a cache line.
            std::string text = std::move(pieces_[begin / rays_per_piece]);
            text.clear();
            writer_.append(text, answers, begin, end, done_);
            pieces_[begin / rays_per_piece] = std::move(text);
        });
        if (spool_) {
            for (std::size_t ray = 0; ray < answers.size(); ++ray) records_ += answers.hits_of(ray).size();
            for (const std::string& piece : pieces_) spool_->append(piece);
        } else {
            if (done_ == 0) write_checked(out_, writer_.start(records_));
            for (const std::string& piece : pieces_) write_checked(out_, piece);
            flush_checked(out_);
        }
        done_ += answers.size();
    }

    void finish() {
        constexpr std::uint64_t bytes_at_once = 1U << 18U;
        if (spool_ || done_ == 0) write_checked(out_, writer_.start(records_));
        std::string bytes;
        for (std::uint64_t at = 0; spool_ && at < spool_->size(); at += bytes.size()) {
            bytes.resize(std::min(bytes_at_once, spool_->size() - at));
            spool_->read(at, bytes);
            write_checked(out_, bytes);
        }
        write_checked(out_, writer_.end());
        flush_checked(out_);
    }

private:
    const RayWriter& writer_;
    std::ostream& out_;
    std::uint64_t records_;
    std::optional<Spool> spool_;
    std::vector<std::string> pieces_;
    std::uint64_t done_ = 0;
};

RayRun answer_into(const World& world, RaySource& source, const RayMaker& maker, std::ostream& out,
                   const RayOptions& options) {
    // A ray may have any number of crossings, so fewer such rays are held at once.
    const std::size_t rays_per_batch = options.all ? 4096 : std::size_t{8192} * std::min(thread_count(), 32U);
    const RayWriter writer(world, maker, options);
    RayReport report(writer, out, options.format, options.all ? std::nullopt : source.count());
    StreamResult timings;
    std::optional<RayAnswers> answers;
    bool is_settled = false;
    std::vector<Ray> rays;
    for (source.read(rays_per_batch, rays); !rays.empty(); source.read(rays_per_batch, rays)) {
        // Text of unknown length is taken batch by batch, until it has shown itself to be long.
        if (!is_settled) {
            constexpr std::uint64_t long_text = 8192;
            constexpr std::uint64_t endless = std::uint64_t{1} << 40U;
            const bool is_long = report.done() + rays.size() >= long_text;
            const bool is_first = !answers;
            is_settled = source.count() || is_long;
            answers.emplace(world, maker, options, writer.detail(),
                            source.count().value_or(is_long ? endless : rays.size()));
            if (is_first || is_settled) timed(timings.build_seconds, [&] { answers->prepare(); });
        }
        timed(timings.seconds, [&] { answers->answer(rays); });
        report.add(*answers);
        if (options.progress) options.progress(report.done());
    }
    report.finish();
    return {timings, report.done()};
}

StreamResult answer_one(const World& world, ProbeKind probe, const Vec3& first, const Vec3& second,
                        std::ostream& out, const RayOptions& options) {
    const RayMaker maker(probe, options);
    RayList source({maker.ray_of(first, second)});
    return answer_rays(world, source, maker, out, options).timings;
}

StreamResult answer_file(const World& world, ProbeKind probe, const std::string& path, std::ostream& out,
                         const RayOptions& options) {
    ByteInput input = ByteInput::open(path, InputKind::stream);
    return answer_rays(world, input, probe, out, options).timings;
}

}  // namespace

RayRun answer_rays(const World& world, RaySource& source, const RayMaker& maker, std::ostream& out,
                   const RayOptions& options) {
    if (options.output.empty()) return answer_into(world, source, maker, out, options);
    refuse_overwriting({options.output}, options.inputs);
    AtomicFile file(options.output);
    const RayRun run = answer_into(world, source, maker, file.stream(), options);
    file.commit();
    return run;
}

RayRun answer_rays(const World& world, ByteInput& input, ProbeKind probe, std::ostream& out,
                   const RayOptions& options) {
    const RayMaker maker(probe, options);
    if (!options.output.empty()) refuse_overwriting({options.output}, {input.name()});
    return answer_rays(world, *ray_source_for(input, maker), maker, out, options);
}

StreamResult cast_ray(const World& world, const Vec3& origin, const Vec3& direction, std::ostream& out,
                      const RayOptions& options) {
    return answer_one(world, probe_for_rays(options), origin, direction, out, options);
}

StreamResult cast_rays(const World& world, const std::string& path, std::ostream& out,
                       const RayOptions& options) {
    return answer_file(world, probe_for_rays(options), path, out, options);
}

StreamResult find_nearest(const World& world, const Vec3& point, std::ostream& out,
                          const RayOptions& options) {
    return answer_one(world, ProbeKind::point, point, Vec3(0), out, options);
}

StreamResult find_nearest(const World& world, const std::string& path, std::ostream& out,
                          const RayOptions& options) {
    return answer_file(world, ProbeKind::point, path, out, options);
}

bool is_a_bare_model(const World& world) {
    return is_bare_scene(world.state().scene);
}

std::optional<RayFormat> ray_format_of(const std::string& path) {
    if (has_extension(path, ".npy")) return RayFormat::npy;
    if (has_extension(path, ".csv")) return RayFormat::csv;
    if (has_extension(path, ".json")) return RayFormat::json;
    return has_extension(path, ".txt") ? std::optional(RayFormat::text) : std::nullopt;
}

}  // namespace plumb
