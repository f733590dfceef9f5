#include "scene/validate.hpp"

#include <fmt/format.h>

#include <cctype>
#include <initializer_list>

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"
#include "geometry/trapezoids.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

enum class Sign : std::uint8_t { any, not_negative, positive, not_zero };

/// Looks at an object's numbers in turn, and keeps the first fault.
class NumberCheck {
public:
    NumberCheck& operator()(std::string_view field, double value, Sign sign = Sign::any) {
        const double size = sign == Sign::positive ? value : std::abs(value);
        const bool has_its_sign =
            sign == Sign::any || (sign == Sign::not_negative ? value >= 0 : size >= tolerances::rounding);
        return size <= limits::coordinate && has_its_sign ? *this : look_closely(field, value, sign);
    }
    NumberCheck& look_closely(std::string_view field, double value, Sign sign) {
        if (fault_) return *this;
        // A size may span the whole range.
        const double limit = sign == Sign::positive ? 2 * limits::coordinate : limits::coordinate;
        if (!(std::abs(value) <= limit)) {
            fault_ = fmt::format("has {} in its {}, past the limit of 1e9 m", value, field);
        } else if (sign == Sign::positive && value < tolerances::rounding) {
            fault_ = fmt::format("has {} in its {}, which must be more than 0", value, field);
        } else if (sign == Sign::not_negative && value < 0) {
            fault_ = fmt::format("has {} in its {}, which must not be negative", value, field);
        } else if (sign == Sign::not_zero && std::abs(value) < tolerances::rounding) {
            fault_ = fmt::format("has {} in its {}, which flattens it to nothing", value, field);
        }
        return *this;
    }
    NumberCheck& operator()(std::string_view field, const Vec2& value) {
        return (*this)(field, value.x)(field, value.y);
    }
    NumberCheck& operator()(std::string_view field, const Vec3& value, Sign sign = Sign::any) {
        return (*this)(field, value.x, sign)(field, value.y, sign)(field, value.z, sign);
    }
    template <class Value>
    NumberCheck& operator()(std::string_view field, const std::optional<Value>& value,
                            Sign sign = Sign::any) {
        return value ? (*this)(field, *value, sign) : *this;
    }

    [[nodiscard]] const Fault& fault() const { return fault_; }

private:
    Fault fault_;
};

Fault fault_in_outline(const Polygon& polygon, const std::vector<Polygon>& holes) {
    Fault fault = fault_in_polygon(polygon, "polygon");
    for (std::size_t hole = 0; !fault && hole < holes.size(); ++hole) {
        fault = fault_in_polygon(holes[hole], fmt::format("hole (number {} of {})", hole + 1, holes.size()));
    }
    return fault;
}

Fault fault_in_rotation(const Rotation& rotation) {
    if (const auto* angles = std::get_if<Vec3>(&rotation)) return NumberCheck()("rotation", *angles).fault();
    const auto& [x, y, z, w] = std::get<Quaternion>(rotation);
    if (x == 0 && y == 0 && z == 0 && w == 0) return "has a quaternion of length 0; no turn is [0, 0, 0, 1]";
    return NumberCheck()("rotation", Vec3(x, y, z))("rotation", w).fault();
}

bool is_one_of(Kind kind, std::initializer_list<Kind> kinds) {
    return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

}  // namespace

Fault fault_in_polygon(const Polygon& polygon, std::string_view what) {
    NumberCheck numbers;
    for (const Vec2& point : polygon) numbers(what, point);
    if (numbers.fault()) return numbers.fault();
    if (is_convex_quad(polygon)) return std::nullopt;
    const Ring ring = without_spikes(polygon);
    const Trapezoids cut = cut_into_trapezoids({&ring, 1}, AtCrossing::stop);
    if (cut.crossing)
        return fmt::format("has a {} whose edges cross at [{:.10g}, {:.10g}]", what, cut.crossing->x,
                           cut.crossing->y);
    if (cut.pieces.empty()) return fmt::format("has a {} with no area", what);
    return std::nullopt;
}

Fault fault_in(const Level& level) {
    return NumberCheck()("elevation", level.elevation)("height", level.height, Sign::positive)("ground",
                                                                                               level.ground)
        .fault();
}

Fault fault_in(const Slab& slab) {
    const Fault fault =
        NumberCheck()("elevation", slab.elevation)("thickness", slab.thickness, Sign::not_negative)(
            "rim", slab.rim)("skirt", slab.skirt)
            .fault();
    return fault ? fault : fault_in_outline(slab.polygon, slab.holes);
}

Fault fault_in(const Ceiling& ceiling) {
    const Fault fault = NumberCheck()("height", ceiling.height)("drop", ceiling.drop).fault();
    return fault ? fault : fault_in_outline(ceiling.polygon, ceiling.holes);
}

Fault fault_in(const Wall& wall) {
    NumberCheck numbers;
    numbers("start", wall.start)("end", wall.end)("thickness", wall.thickness, Sign::positive);
    numbers("height", wall.height, Sign::positive)("top", wall.top);
    for (const WallStep& step : wall.steps)
        numbers("steps", Vec2(step.from, step.to))("steps", step.depth, Sign::not_negative);
    return numbers("curveOffset", wall.curve_offset)("shift", wall.shift)("supportOffset",
                                                                          wall.support_offset)
        .fault();
}

Fault fault_in(const Opening& opening) {
    if (!is_one_of(opening.kind, {Kind::door, Kind::window, Kind::opening}))
        return "must be a door, a window or an opening";
    NumberCheck numbers;
    numbers("offset", opening.offset)("width", opening.width, Sign::positive)("height", opening.height,
                                                                              Sign::positive);
    for (const double radius : opening.radii) numbers("radii", radius, Sign::not_negative);
    numbers("arch", opening.arch, Sign::not_negative)("reveal", opening.reveal, Sign::not_negative);
    numbers("depth", opening.depth, Sign::not_negative);
    return numbers("sill", opening.sill)("margin", opening.margin, Sign::not_negative).fault();
}

Fault fault_in(const Blocks& blocks, const Cell& cell) {
    const Vec3 corner = blocks.origin + Vec3(cell[0], cell[1], cell[2]) * blocks.size;
    if (largest(glm::abs(corner)) <= limits::coordinate) return std::nullopt;
    return fmt::format("has cell [{},{},{}] past the limit of 1e9 m", cell[0], cell[1], cell[2]);
}

Fault fault_in(const Blocks& blocks) {
    Fault fault = NumberCheck()("size", blocks.size, Sign::positive)("origin", blocks.origin).fault();
    for (std::size_t i = 0; !fault && i < blocks.cells.size(); ++i) fault = fault_in(blocks, blocks.cells[i]);
    return fault;
}

Fault fault_in(std::span<const Node> nodes, std::span<const Item> items) {
    if (nodes.empty()) return std::nullopt;
    std::vector<NodeId> open;
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        while (!open.empty() && open.back() != nodes[index].parent) open.pop_back();
        if (open.empty() && nodes[index].parent != NodeId::none)
            return fmt::format("node {} does not follow its parent, depth first", index);
        open.push_back(NodeId{index});
    }
    for (const Item& item : items) {
        if (item.node != NodeId::none && static_cast<std::size_t>(item.node) >= nodes.size())
            return fmt::format("{} has a node that is not in the scene", item.id);
    }
    return std::nullopt;
}

Fault fault_in(const Mesh& mesh) {
    const TriangleMesh& geometry = mesh.geometry;
    if (geometry.triangles.empty()) return "has a mesh with no faces";
    if (!mesh.faces.empty() && mesh.faces.size() != geometry.triangles.size())
        return "has a mesh whose face numbers do not match its triangles";
    for (const auto& [a, b, c] : geometry.triangles) {
        if (std::max({a, b, c}) >= geometry.vertices.size())
            return "has a mesh with a face that names no vertex";
    }
    NumberCheck numbers;
    for (const Vec3& vertex : geometry.vertices) numbers("mesh", vertex);
    return numbers.fault();
}

Fault fault_in(const Item& item) {
    if (!item.mesh && !item.dimensions) return "needs dimensions or a mesh";
    if (item.kind != Kind::item && (item.kind < Kind::block || item.kind > Kind::terrain)) {
        return fmt::format("cannot be of kind {}", name_of(item.kind));
    }
    if (item.attach_to != Attachment::none && item.parent.empty()) {
        return fmt::format("has attachTo \"{}\" but no parent to attach to", name_of(item.attach_to));
    }
    if (!item.mesh && item.shear != Vec3(0)) return "has a shear, which only a mesh can have";
    if (item.box_margin && !item.dimensions) return "has a boxMargin but no dimensions";
    NumberCheck numbers;
    numbers("position", item.position)("scale", item.scale, Sign::not_zero)("shear", item.shear);
    if (!item.mesh || item.box_margin) {
        numbers("dimensions", *item.dimensions, Sign::positive)(
            "scaled size", *item.dimensions * glm::abs(item.scale), Sign::positive);
    }
    numbers("boxMargin", item.box_margin, Sign::not_negative)("floorMargin", item.floor_margin,
                                                              Sign::not_negative);
    numbers("jointMargin", item.joint_margin, Sign::not_negative);
    numbers("margin", item.margin, Sign::not_negative)("standoff", item.standoff);
    return numbers.fault() ? numbers.fault() : fault_in_rotation(item.rotation);
}

std::string fault_sentence(std::string_view noun, const Object& object, std::string_view fault) {
    const std::string heading =
        fmt::format("{}{} ", static_cast<char>(std::toupper(noun.front())), noun.substr(1));
    const std::string label = label_of(object);
    return fmt::format("{}{} {}", label.starts_with(heading) && label != object.id ? "" : heading, label,
                       fault);
}

}  // namespace plumb
