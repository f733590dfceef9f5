#include "formats/godot/binary/variants.hpp"

#include <algorithm>

#include "base/utf8.hpp"

namespace plumb {
namespace {

/// Those that are not only numbers, and those that are made here.
enum class VariantTag : std::uint32_t {
    null = 1,
    string = 5,
    node_path = 22,
    object = 24,
    dictionary = 26,
    array = 30,
    bytes = 31,
    strings = 34,
    int64 = 40,
    callable = 42,
    signal = 43,
    string_name = 44
};
enum class ObjectKind : std::uint32_t { none = 0, internal = 2, external = 3 };
enum class Component : std::uint8_t { int32, int64, float32, float64, real };

/// A type that is a fixed run of numbers, or a counted list of such runs.
struct NumericType {
    std::uint32_t tag;
    std::string_view name;
    Component component;
    std::uint8_t width;
    bool is_packed = false;
};

constexpr std::array<NumericType, 30> numeric_types{{
    {2, "", Component::int32, 1},
    {3, "", Component::int32, 1},
    {4, "", Component::real, 1},
    {40, "", Component::int64, 1},
    {41, "", Component::float64, 1},
    {10, "Vector2", Component::real, 2},
    {11, "Rect2", Component::real, 4},
    {12, "Vector3", Component::real, 3},
    {13, "Plane", Component::real, 4},
    {14, "Quaternion", Component::real, 4},
    {15, "AABB", Component::real, 6},
    {16, "Basis", Component::real, 9},
    {17, "Transform3D", Component::real, 12},
    {18, "Transform2D", Component::real, 6},
    {20, "Color", Component::float32, 4},
    {23, "RID", Component::int32, 1},
    {45, "Vector2i", Component::int32, 2},
    {46, "Rect2i", Component::int32, 4},
    {47, "Vector3i", Component::int32, 3},
    {50, "Vector4", Component::real, 4},
    {51, "Vector4i", Component::int32, 4},
    {52, "Projection", Component::real, 16},
    {32, "PackedInt32Array", Component::int32, 1, true},
    {33, "PackedFloat32Array", Component::float32, 1, true},
    {35, "PackedVector3Array", Component::real, 3, true},
    {36, "PackedColorArray", Component::float32, 4, true},
    {37, "PackedVector2Array", Component::real, 2, true},
    {48, "PackedInt64Array", Component::int64, 1, true},
    {49, "PackedFloat64Array", Component::float64, 1, true},
    {53, "PackedVector4Array", Component::real, 4, true},
}};

const NumericType* numeric_type(std::uint32_t tag) {
    const auto* const found = std::find_if(numeric_types.begin(), numeric_types.end(),
                                           [&](const NumericType& type) { return type.tag == tag; });
    return found == numeric_types.end() ? nullptr : found;
}

std::size_t bytes_of(Component component, const GodotBinary& file) {
    if (component == Component::real) return file.real_bytes;
    return component == Component::int32 || component == Component::float32 ? 4 : 8;
}

double read_component(GodotBinary::Cursor& cursor, Component component, const GodotBinary& file) {
    if (component == Component::int32) return cursor.number<std::int32_t>();
    if (component == Component::int64) return static_cast<double>(cursor.number<std::int64_t>());
    return bytes_of(component, file) == 4 ? cursor.number<float>() : cursor.number<double>();
}

template <class Number>
std::string bytes_in(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// The top bit of a count of entries is a flag of no meaning here, and that of a name marks one that is
/// written in place.
constexpr std::uint32_t top_bit = 0x80000000;

/// Calls `visit` with each name of a node's path, and whether it is a property's.
template <class Visit>
void read_node_path(GodotBinary::Cursor& cursor, const Visit& visit) {
    const unsigned names = cursor.number<std::uint16_t>();
    const unsigned properties = cursor.number<std::uint16_t>() & 0x7fffU;
    for (unsigned at = 0; at < names + properties; ++at) visit(cursor.name(), at >= names);
}

}  // namespace

std::string_view GodotBinary::Cursor::take(std::uint64_t count, std::size_t each) {
    if (count > rest_.size() / each)
        file_.fail(rest_,
                   fmt::format("the file is cut short or damaged: it needs {} more bytes where {} are left",
                               count * each, rest_.size()));
    const std::string_view taken = rest_.substr(0, count * each);
    rest_.remove_prefix(taken.size());
    return taken;
}

std::uint32_t GodotBinary::Cursor::count(std::size_t least) {
    const std::uint32_t read = word() & ~top_bit;
    Cursor(*this).take(read, least);
    return read;
}

std::string_view GodotBinary::Cursor::string_of(std::uint32_t length) {
    std::string_view text = take(length);
    text = text.substr(0, text.find('\0'));
    for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(first_character(rest).bytes)) {
        if (!first_character(rest).valid) file_.fail(text, "the file is damaged: a string is not UTF-8");
    }
    return text;
}

std::string_view GodotBinary::Cursor::string() {
    return string_of(word());
}

std::string_view GodotBinary::Cursor::name() {
    const std::uint32_t id = word();
    if ((id & top_bit) != 0) return string_of(id & ~top_bit);
    if (id >= file_.names.size())
        file_.fail(rest_,
                   fmt::format("the file is damaged: it uses name {}, and has {}", id, file_.names.size()));
    return file_.names[id];
}

GodotValue GodotBinary::Cursor::value(unsigned depth) {
    if (depth > limits::json_nesting)
        file_.fail(rest_, fmt::format("values are nested more than {} deep", limits::json_nesting));
    const std::string_view from_here = rest_;
    const std::uint32_t tag = word();
    switch (VariantTag{tag}) {
        case VariantTag::null:
        case VariantTag::callable:
        case VariantTag::signal:
            break;
        case VariantTag::string:
        case VariantTag::string_name:
            take(word());
            break;
        case VariantTag::node_path:
            read_node_path(*this, [](std::string_view /*name*/, bool /*is_a_property*/) {});
            break;
        case VariantTag::object:
            if (const ObjectKind kind{word()}; kind == ObjectKind::internal || kind == ObjectKind::external) {
                word();
            } else if (kind != ObjectKind::none) {
                file_.fail(from_here, "the file is damaged: it refers to a resource in no known way");
            }
            break;
        case VariantTag::dictionary:
        case VariantTag::array:
            for (std::uint64_t left =
                     std::uint64_t{count(4)} * (VariantTag{tag} == VariantTag::array ? 1 : 2);
                 left > 0; --left)
                value(depth + 1);
            break;
        case VariantTag::bytes:
            take((std::uint64_t{word()} + 3) / 4, 4);
            break;
        case VariantTag::strings:
            for (std::uint32_t left = count(4); left > 0; --left) take(word());
            break;
        default:
            const NumericType* const type = numeric_type(tag);
            if (type == nullptr)
                file_.fail(from_here, fmt::format("the file is damaged: no value has the type {}", tag));
            take(type->is_packed ? word() : 1, type->width * bytes_of(type->component, file_));
    }
    return {file_, {from_here.data(), rest_.data()}};
}

GodotValue GodotBinary::keep(std::string value) {
    if (!made_size_.admits(value.size() + sizeof(std::string)))
        fail({}, "its nodes' paths " + DecodedSize::refusal());
    return {*this, made_.emplace_back(std::move(value))};
}

GodotValue GodotBinary::made_text(std::string_view text) {
    return keep(bytes_in(VariantTag::string) +
                bytes_in(static_cast<std::uint32_t>(text.size())).append(text));
}

GodotValue GodotBinary::made_number(std::int64_t number) {
    return keep(bytes_in(VariantTag::int64) + bytes_in(number));
}

GodotValue GodotBinary::made_list(std::span<const GodotValue> entries) {
    std::string list = bytes_in(VariantTag::array) + bytes_in(static_cast<std::uint32_t>(entries.size()));
    for (const GodotValue& entry : entries) list += entry.written();
    return keep(std::move(list));
}

std::vector<std::string_view> GodotBinary::strings(const GodotValue& value) const {
    if (value.type() != "PackedStringArray") expected(value.written(), "a list of names");
    Cursor cursor(*this, value.written().substr(sizeof(VariantTag)));
    std::vector<std::string_view> all(cursor.count(4));
    for (std::string_view& one : all) one = cursor.string();
    return all;
}

bool GodotBinary::is_null(std::string_view value) const {
    Cursor cursor(*this, value);
    const VariantTag tag{cursor.word()};
    return tag == VariantTag::null ||
           (tag == VariantTag::object && ObjectKind{cursor.word()} == ObjectKind::none);
}

std::string_view GodotBinary::type(std::string_view value) const {
    Cursor cursor(*this, value);
    const std::uint32_t tag = cursor.word();
    if (const NumericType* const type = numeric_type(tag)) return type->name;
    if (VariantTag{tag} == VariantTag::node_path) return "NodePath";
    if (VariantTag{tag} == VariantTag::bytes) return "PackedByteArray";
    if (VariantTag{tag} == VariantTag::strings) return "PackedStringArray";
    if (VariantTag{tag} != VariantTag::object || is_null(value)) return {};
    return ObjectKind{cursor.word()} == ObjectKind::internal ? "SubResource" : "ExtResource";
}

std::optional<double> GodotBinary::number(std::string_view value) const {
    Cursor cursor(*this, value);
    const NumericType* const type = numeric_type(cursor.word());
    if (type == nullptr || !type->name.empty()) return std::nullopt;
    return read_component(cursor, type->component, *this);
}

std::optional<std::string> GodotBinary::text(std::string_view value) const {
    Cursor cursor(*this, value);
    const VariantTag tag{cursor.word()};
    if (tag == VariantTag::string || tag == VariantTag::string_name) return std::string(cursor.string());
    if (tag == VariantTag::object && ObjectKind{cursor.word()} != ObjectKind::none)
        return std::to_string(cursor.word());
    if (tag != VariantTag::node_path) return std::nullopt;
    std::string joined;
    read_node_path(cursor, [&](std::string_view name, bool is_a_property) {
        if (is_a_property || !joined.empty()) joined += is_a_property ? ':' : '/';
        if ((joined += name).size() > limits::line_bytes) fail(value, "a node's path is too long");
    });
    return joined;
}

std::optional<std::vector<double>> GodotBinary::numbers(std::string_view value) const {
    Cursor cursor(*this, value);
    const NumericType* const type = numeric_type(cursor.word());
    if (type == nullptr || type->name.empty()) return std::nullopt;
    std::vector<double> all(std::size_t{type->is_packed ? cursor.word() : 1} * type->width);
    for (double& one : all) one = read_component(cursor, type->component, *this);
    return all;
}

std::optional<std::string> GodotBinary::bytes(std::string_view value) const {
    Cursor cursor(*this, value);
    if (VariantTag{cursor.word()} != VariantTag::bytes) return std::nullopt;
    return std::string(cursor.take(cursor.word()));
}

std::optional<std::vector<GodotValue>> GodotBinary::items(std::string_view value) const {
    Cursor cursor(*this, value);
    const VariantTag tag{cursor.word()};
    if (tag != VariantTag::array && tag != VariantTag::dictionary) return std::nullopt;
    std::vector<GodotValue> all(std::size_t{cursor.count(4)} * (tag == VariantTag::array ? 1 : 2));
    for (GodotValue& one : all) one = cursor.value();
    return all;
}

void GodotBinary::fail(std::string_view value, const std::string& cause) const {
    const bool is_in_the_file = std::less_equal()(contents.data(), value.data()) &&
                                std::less_equal()(value.data(), contents.data() + contents.size());
    throw Error(
        path, 0, 0,
        is_in_the_file ? fmt::format("at byte {}, {}", value.data() - contents.data(), cause) : cause);
}

void GodotBinary::expected(std::string_view value, std::string_view what) const {
    fail(value, fmt::format("the file should have {}", what));
}

}  // namespace plumb
