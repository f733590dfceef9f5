#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <sstream>

#include "commands/output_files.hpp"
#include "commands/query/service.hpp"
#include "commands/rays/ray_stream.hpp"
#include "commands/rays/ray_writer.hpp"

namespace plumb::ops {
namespace {

Ray read_ray_row(JsonValue row, const RayMaker& maker) {
    if (!row.is_array() || row.size() < maker.least_numbers() || row.size() > maker.most_numbers()) {
        throw Error(fmt::format("expected {}, but found {}",
                                maker.probe() == ProbeKind::point
                                    ? "[x, y, z]"
                                    : "[ox, oy, oz, dx, dy, dz] and perhaps a greatest distance",
                                row.describe()));
    }
    RayMaker::Row numbers{0, 0, 0, 0, 0, 0, infinity};
    std::size_t count = 0;
    try {
        for (const JsonValue cell : row) {
            if (cell || count < 6) read_value(cell, numbers[count++]);
        }
    } catch (const BadValue& error) {
        throw Error("each value " + error.cause());
    }
    return maker.ray_of(numbers);
}

std::vector<Ray> read_ray_rows(JsonValue rows, const RayMaker& maker) {
    std::vector<Ray> rays;
    try {
        for (const JsonValue row : rows) rays.push_back(read_ray_row(row, maker));
    } catch (const Error& error) {
        throw Error(fmt::format("\"{}\"[{}]: {}", maker.probe() == ProbeKind::point ? "points" : "rays",
                                rays.size(), error.cause()));
    }
    return rays;
}

void refuse_own_streams(const std::string& path, std::string_view key) {
    struct stat named {};
    bool is_taken = path.empty() || path == "-";
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO}) {
        struct stat own {};
        is_taken = is_taken || (::stat(path.c_str(), &named) == 0 && ::fstat(descriptor, &own) == 0 &&
                                named.st_dev == own.st_dev && named.st_ino == own.st_ino);
    }
    if (is_taken)
        throw Error(
            fmt::format("\"{}\" must name a file, and not what carries the requests or the answers", key));
}

/// What the two ops share: rows in the request or in a file, answered in the reply or into a file.
class RayRequest {
public:
    RayRequest(const QueryOptions& scene, Fields& request, std::string_view rows_key)
        : rows_(request.take_list(rows_key)),
          file_(request.optional<std::string>("file")),
          output_(request.optional<std::string>("output")) {
        static constexpr std::array<std::string_view, 4> formats{"text", "json", "csv", "npy"};
        options.max_distance = request.get("maxDistance", infinity);
        options.filter = read_filter(request);
        request.read("fields", options.fields);
        if (request.get("fileAxes", false)) {
            options.up = scene.file_up;
            options.scale = scene.file_scale;
        }
        options.format = output_ ? ray_format_of(*output_).value_or(RayFormat::npy) : RayFormat::json;
        if (const std::optional<std::size_t> format = request.choice("format", formats)) {
            options.format = static_cast<RayFormat>(*format);
            if (!output_) request.report(R"("format" is that of the "output" file, so give one)");
        }
    }

    /// How many of the list and the file are given.
    [[nodiscard]] int sources() const { return (rows_ ? 1 : 0) + (file_ ? 1 : 0); }

    /// `first` and `second` are used if there is no other source.
    void serve(const QueryService& service, ProbeKind probe, const Vec3& first, const Vec3& second,
               JsonWriter& answer) {
        const RayMaker maker(probe, options);
        if (!file_) {
            RayList list(rows_ ? read_ray_rows(rows_, maker) : std::vector{maker.ray_of(first, second)});
            return serve_from(list, service, maker, answer);
        }
        refuse_own_streams(*file_, "file");
        options.inputs.push_back(*file_);
        ByteInput input = ByteInput::open(*file_, InputKind::stream);
        serve_from(*ray_source_for(input, maker), service, maker, answer);
    }

    RayOptions options;

private:
    void serve_from(RaySource& source, const QueryService& service, const RayMaker& maker,
                    JsonWriter& answer) {
        if (!output_) return reply(source, service.world, maker, answer);
        refuse_own_streams(*output_, "output");
        options.output = *output_;
        protect_inputs(service);
        std::ostringstream unused;
        answer.key("count").count(answer_rays(service.world, source, maker, unused, options).count);
    }

    /// Edits may have named mesh files since the scene was loaded.
    void protect_inputs(const QueryService& service) {
        std::vector<std::string>& inputs = options.inputs;
        inputs.push_back(service.options.scene_path);
        inputs.insert(inputs.end(), service.options.inputs.begin(), service.options.inputs.end());
        for (const auto& [mesh, shared] : service.world.state().meshes) {
            if (!mesh->path.empty()) inputs.push_back(mesh->path);
            inputs.insert(inputs.end(), mesh->inputs.begin(), mesh->inputs.end());
        }
    }

    void reply(RaySource& source, const World& world, const RayMaker& maker, JsonWriter& answer) const {
        constexpr std::size_t rays_at_once = 65536;
        const RayWriter writer(world, maker, options);
        const bool is_a_list = sources() > 0;
        if (is_a_list) answer.key("results").begin_array();
        std::uint64_t number = 0;
        std::vector<Ray> rays;
        for (source.read(rays_at_once, rays); !rays.empty(); source.read(rays_at_once, rays)) {
            RayAnswers answers(world, maker, options, writer.detail(), rays.size());
            answers.answer(rays);
            for (std::size_t ray = 0; ray < rays.size(); ++ray) {
                writer.write_members(is_a_list ? answer.begin_object() : answer, answers.hits_of(ray),
                                     number++);
                if (is_a_list) answer.end_object();
            }
        }
        if (is_a_list) answer.end_array();
    }

    JsonValue rows_;
    std::optional<std::string> file_;
    std::optional<std::string> output_;
};

}  // namespace

void raycast(QueryService& service, Fields& request, JsonWriter& answer) {
    RayRequest rays(service.options, request, "rays");
    const auto origin = request.optional<Vec3>("origin");
    const auto direction = request.optional<Vec3>("direction");
    request.read("minDistance", rays.options.min_distance);
    request.read("all", rays.options.all);
    request.read("any", rays.options.any);
    request.read("segments", rays.options.segments);
    if (origin.has_value() != direction.has_value() || rays.sources() + (origin ? 1 : 0) != 1)
        request.report(R"(give either "origin" and "direction", or "rays", or "file")");
    request.finish();
    rays.serve(service, probe_for_rays(rays.options), origin.value_or(Vec3(0)), direction.value_or(Vec3(0)),
               answer);
}

void nearest(QueryService& service, Fields& request, JsonWriter& answer) {
    RayRequest points(service.options, request, "points");
    const auto point = request.optional<Vec3>("point");
    if (points.sources() + (point ? 1 : 0) != 1)
        request.report(R"(give either "point", or "points", or "file")");
    request.finish();
    points.serve(service, ProbeKind::point, point.value_or(Vec3(0)), Vec3(0), answer);
}

}  // namespace plumb::ops
