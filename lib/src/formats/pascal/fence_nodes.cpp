#include "base/limits.hpp"
#include "formats/pascal/mesh_builder.hpp"
#include "formats/pascal/nodes.hpp"
#include "geometry/centre_line.hpp"
#include "geometry/tolerances.hpp"

namespace plumb::pascal {
namespace {

/// The editor's spline: cubic Bezier spans, whose handles are stored or else follow the neighbouring points.
Ring spline_through(const Ring& path, JsonValue tangents, Fields& fields) {
    Ring handles;
    auto stored = tangents.begin();
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Vec2& before = path[i == 0 ? 0 : i - 1];
        const Vec2& after = path[std::min(i + 1, path.size() - 1)];
        const double behind = glm::distance(path[i], before);
        const double ahead = glm::distance(path[i], after);
        const double reach = (behind > 0 && ahead > 0 ? std::min(behind, ahead) : behind + ahead) / 3;
        handles.push_back(before == after ? Vec2(0) : glm::normalize(after - before) * reach);
        if (stored == tangents.end()) continue;
        if (*stored) fields.convert(*stored, handles.back());
        ++stored;
    }
    constexpr int steps = 32;
    Ring line{path.front()};
    for (std::size_t i = 1; i < path.size(); ++i) {
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double s = 1 - t;
            line.push_back(s * s * s * path[i - 1] + 3 * s * s * t * (path[i - 1] + handles[i - 1]) +
                           3 * s * t * t * (path[i] - handles[i]) + t * t * t * path[i]);
        }
    }
    return line;
}

/// A band that follows `line`, from its first point. It is made a stretch at a time, as the line may cross
/// itself.
void add_band(const Ring& line, double thickness, const Interval& heights, MeshBuilder& builder) {
    Ring left;
    Ring right;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vec2 step = line[std::min(i + 1, line.size() - 1)] - line[i == 0 ? 0 : i - 1];
        if (glm::length(step) <= tolerances::rounding) continue;
        const Vec2 out = front_of(glm::normalize(step)) * (thickness / 2);
        left.push_back(line[i] - line.front() + out);
        right.push_back(line[i] - line.front() - out);
    }
    constexpr std::size_t stretch = 8;
    for (std::size_t first = 0; first + 1 < left.size(); first += stretch) {
        const std::size_t last = std::min(first + stretch, left.size() - 1);
        Ring ring;
        for (std::size_t i = first; i <= last; ++i) ring.push_back(left[i]);
        for (std::size_t i = last + 1; i-- > first;) ring.push_back(right[i]);
        builder.add_prism(ring, heights);
    }
}

/// Adds `count` posts of one size, evenly along `line` and the outer two `inset` from its ends.
void add_fence_posts(const Ring& line, double length, int count, double inset, const Vec3& size,
                     MeshBuilder& builder) {
    std::size_t end = 1;
    double before = 0;
    for (int post = 0; post < count; ++post) {
        const double along = inset + (length - 2 * inset) * post / (count - 1);
        for (; end + 1 < line.size() && before + glm::distance(line[end - 1], line[end]) <= along; ++end)
            before += glm::distance(line[end - 1], line[end]);
        if (line[end] == line[end - 1]) continue;
        const Vec2 heading = glm::normalize(line[end] - line[end - 1]);
        const Vec2 half = in_plan(size) / 2.0;
        builder.add_box(
            at_heights({-half, half}, 0, size.y),
            {at_height(line[end - 1] - line[0] + heading * (along - before), 0), rotation_toward(heading)});
    }
}

/// A fence that is more than a panel from the ground up: it floats on its posts, or has no infill.
std::shared_ptr<const Mesh> framed_fence(const NodeInput& input, const Ring& line, double height,
                                         double thickness) {
    constexpr Interval usable{0, 1000};
    constexpr double most_posts = 10'000;
    const bool is_boarded = input.says("style", "horizontal");
    // What each style multiplies the sizes of its posts, base and top rail by.
    const Vec3 factors = is_boarded                       ? Vec3(1.4, 1, 1)
                         : input.says("style", "privacy") ? Vec3(1.35, 1.2, 1.2)
                         : input.says("style", "rail")    ? Vec3(0.8, 0.85, 0.85)
                                                          : Vec3(0.55, 1, 0.75);
    const double post =
        std::max(input.clamped("postSize", 0.1, usable) * factors[0], is_boarded ? 0.04 : 0.01);
    const double base = std::max(input.clamped("baseHeight", 0.22, usable) * factors[1], 0.04);
    const double rail = std::max(input.clamped("topRailHeight", 0.04, usable) * factors[2], 0.01);
    const double clearance = input.clamped("groundClearance", 0, usable);
    const bool floats = input.says("baseStyle", "floating");
    const double foot = base + (floats ? clearance : 0);
    const double top = foot + std::max(height - base, rail + 0.08);
    const double rail_depth = is_boarded ? post * 0.78 : std::max(thickness * 0.55, 0.018);
    const double slat_depth =
        is_boarded ? std::min(thickness, post - 0.012) : std::max(thickness * 0.35, 0.011);

    MeshBuilder builder;
    if (!floats) add_band(line, is_boarded ? post * 0.92 : thickness * 1.05, {0, base}, builder);
    add_band(line, rail_depth, {top - rail, top}, builder);
    if (input.fields.get("showInfill", true)) add_band(line, slat_depth, {foot, top - rail}, builder);
    if (!is_boarded) {
        const double low = floats ? foot : foot + (top - rail - foot) * 0.15 - rail * 0.4;
        add_band(line, floats ? rail_depth : slat_depth, {low, low + rail * (floats ? 1 : 0.8)}, builder);
    }
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
    const double spacing = std::max(input.clamped("postSpacing", 2, usable), post * 1.4);
    const double posts = is_boarded ? std::clamp(std::floor(length / spacing) + 1, 2.0, most_posts) : 2;
    const double width =
        is_boarded ? post : std::min(post, post / 2 + input.clamped("edgeInset", 0.015, usable));
    add_fence_posts(line, length, static_cast<int>(posts), is_boarded ? 0 : width / 2,
                    {width, top + (floats ? 0 : clearance), is_boarded ? post : slat_depth}, builder);
    return builder.finish();
}

}  // namespace

Stored read_fence(const NodeInput& input) {
    Fields& fields = input.fields;
    const auto start = fields.required<Vec2>("start");
    const auto end = fields.required<Vec2>("end");
    const double height = input.size("height", 1.8);
    const double thickness = input.size("thickness", 0.08);
    const CentreLine arc(start, end, drawn_curve_offset(start, end, fields.get("curveOffset", 0.0)));
    const Ring path = fields.get("path", Ring());
    const Rect extent = merged(rect_of(path), Rect{glm::min(start, end), glm::max(start, end)});
    if (std::max({-extent.min.x, -extent.min.y, extent.max.x, extent.max.y}) > limits::coordinate)
        fields.report("it is past the limit of 1e9 m");
    if (fields.problem()) return {NodeType::flawed};

    const Ring line = path.size() >= 2 ? spline_through(path, fields.take("tangents"), fields)
                                       : arc.polyline(arc.steps(thickness / 2));
    const double lift = fields.get("supportOffset", 0.0);
    Item fence{.position = at_height(line.front(), lift), .kind = Kind::fence, .is_static = true};
    fields.read("supportSlabId", fence.support_slab);
    const bool has_length = line.size() > 2 || arc.length() >= tolerances::wall_joint;
    const bool has_tall_posts = input.says("style", "horizontal") && fields.get("groundClearance", 0.0) > 0;
    if (has_length &&
        (input.says("baseStyle", "floating") || !fields.get("showInfill", true) || has_tall_posts)) {
        fence.mesh = framed_fence(input, line, height, thickness);
    } else if (line.size() > 2) {
        MeshBuilder builder;
        add_band(line, thickness, {0, height}, builder);
        fence.mesh = builder.finish();
    } else if (has_length) {
        fence.position = at_height((start + end) / 2.0, lift);
        fence.rotation = Vec3(0, std::atan2(start.y - end.y, end.x - start.x), 0);
        fence.dimensions = {arc.length(), height, thickness};
    }
    if (!fence.mesh && !fence.dimensions) {
        input.add_flaw(Severity::warning, "has no length");
        return {NodeType::annotation};
    }
    const Stored stored = input.store(NodeType::item, input.draft.scene.items, std::move(fence));
    if (stored.type == NodeType::item) input.draft.fence_starts.emplace(stored.slot, start);
    return stored;
}

}  // namespace plumb::pascal
