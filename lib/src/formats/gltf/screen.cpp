#include "formats/gltf/screen.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/json_writer.hpp"
#include "base/output.hpp"
#include "formats/gltf/extensions.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

/// What one field must be. A list of them describes an object.
struct GltfField {
    enum class Type : std::uint8_t { whole, index, number, flag, text, object };

    std::string_view key;
    Type type = Type::whole;
    std::string_view target;               ///< The root's list that an index points into.
    std::vector<GltfField> members;        ///< Of an object.
    std::vector<std::string> choices;      ///< If there are any, it must be one of them.
    std::optional<std::size_t> list_size;  ///< It is a list of this many, or of any number if that is 0.
    bool is_required = false;
    bool is_shown = true;  ///< To tinygltf.
};

namespace gltf_fields {

using Type = GltfField::Type;

GltfField whole(std::string_view key) {
    return {key};
}
GltfField text(std::string_view key) {
    return {key, Type::text};
}
GltfField index_into(std::string_view key, std::string_view list) {
    return {key, Type::index, list};
}
GltfField object(std::string_view key, std::vector<GltfField> members) {
    return {key, Type::object, {}, std::move(members)};
}
GltfField list_of(GltfField field, std::size_t size = 0) {
    field.list_size = size;
    return field;
}
GltfField numbers(std::string_view key, std::size_t size = 0) {
    return list_of({key, Type::number}, size);
}
GltfField required(GltfField field) {
    field.is_required = true;
    return field;
}
GltfField among(GltfField field, std::vector<std::string> choices) {
    field.choices = std::move(choices);
    return field;
}
/// One that we read ourselves.
GltfField withheld(GltfField field) {
    field.is_shown = false;
    return field;
}
GltfField extensions(std::vector<GltfField> members) {
    return withheld(object("extensions", std::move(members)));
}

GltfField buffer_views() {
    const std::vector range{required(index_into("buffer", "buffers")), whole("byteOffset"),
                            required(whole("byteLength"))};
    std::vector meshopt = range;
    meshopt.insert(meshopt.end(),
                   {required(whole("byteStride")), required(whole("count")),
                    required(among(text("mode"), {"ATTRIBUTES", "TRIANGLES", "INDICES"})), text("filter")});
    std::vector view = range;
    view.insert(view.end(), {withheld(whole("byteStride")),
                             extensions({object(ext_meshopt, meshopt), object(khr_meshopt, meshopt)})});
    return list_of(object("bufferViews", view));
}

GltfField accessors() {
    const GltfField view = index_into("bufferView", "bufferViews");
    const GltfField offset = whole("byteOffset");
    const GltfField index_type = required(among(whole("componentType"), {"5121", "5123", "5125"}));
    const GltfField sparse =
        object("sparse",
               {required(whole("count")), required(object("indices", {required(view), offset, index_type})),
                required(object("values", {required(view), offset}))});
    return list_of(
        object("accessors",
               {view,
                offset,
                required(whole("count")),
                {"normalized", Type::flag},
                sparse,
                required(among(whole("componentType"),
                               {"5120", "5121", "5122", "5123", "5124", "5125", "5126", "5130"})),
                required(among(text("type"), {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"}))}));
}

GltfField meshes() {
    const GltfField position = index_into("POSITION", "accessors");
    const GltfField draco = object(khr_draco, {required(index_into("bufferView", "bufferViews")),
                                               required(object("attributes", {whole("POSITION")}))});
    // tinygltf refuses indices with no buffer view, which compressed and sparse ones may lack.
    const GltfField primitive =
        object("primitives",
               {required(object("attributes", {position})), withheld(index_into("indices", "accessors")),
                among(whole("mode"), {"0", "1", "2", "3", "4", "5", "6"}),
                list_of(object("targets", {position})), extensions({draco})});
    return list_of(object("meshes", {text("name"), list_of(primitive), numbers("weights")}));
}

GltfField nodes() {
    const GltfField instances =
        object("attributes", {index_into("TRANSLATION", "accessors"), index_into("ROTATION", "accessors"),
                              index_into("SCALE", "accessors")});
    return list_of(
        object("nodes", {text("name"), index_into("mesh", "meshes"), index_into("skin", "skins"),
                         list_of(index_into("children", "nodes")), numbers("matrix", 16),
                         numbers("translation", 3), numbers("rotation", 4), numbers("scale", 3),
                         numbers("weights"), extensions({object(ext_instancing, {required(instances)})})}));
}

GltfField root() {
    // tinygltf would copy every buffer, needed or not, and refuses one that only stands in for compressed
    // data.
    const GltfField buffers =
        withheld(list_of(object("buffers", {text("uri"), required(whole("byteLength"))})));
    return object("", {required(object("asset", {required(text("version"))})),
                       withheld(list_of(text("extensionsRequired"))), buffers, buffer_views(), accessors(),
                       meshes(), nodes(), list_of(object("scenes", {list_of(index_into("nodes", "nodes"))})),
                       index_into("scene", "scenes")});
}

}  // namespace gltf_fields

/// By the key of each of the root's lists of data, the entries that geometry leads to. The others hold such
/// things as colours and animations, and are never read.
std::map<std::string_view, std::set<double>> entries_of_geometry(const GltfFile& file) {
    std::set<double> accessors;
    std::set<double> views;
    std::set<double> buffers;
    const auto note = [](std::set<double>& used, JsonValue index) {
        if (index.is_number()) used.insert(index.number());
    };
    for (const JsonValue mesh : file.root()["meshes"]) {
        for (const JsonValue primitive : mesh["primitives"]) {
            note(accessors, primitive["attributes"]["POSITION"]);
            note(accessors, primitive["indices"]);
            for (const JsonValue target : primitive["targets"]) note(accessors, target["POSITION"]);
            note(views, primitive["extensions"][khr_draco]["bufferView"]);
        }
    }
    for (const JsonValue node : file.root()["nodes"]) {
        for (const char* key : {"TRANSLATION", "ROTATION", "SCALE"})
            note(accessors, node["extensions"][ext_instancing]["attributes"][key]);
    }
    double index = 0;
    for (const JsonValue accessor : file.root()["accessors"]) {
        if (!accessors.contains(index++)) continue;
        for (const JsonValue user : {accessor, accessor["sparse"]["indices"], accessor["sparse"]["values"]})
            note(views, user["bufferView"]);
    }
    index = 0;
    for (const JsonValue view : file.root()["bufferViews"]) {
        if (!views.contains(index++)) continue;
        for (const JsonValue user : {view, view["extensions"][ext_meshopt], view["extensions"][khr_meshopt]})
            note(buffers, user["buffer"]);
    }
    return {{"accessors", std::move(accessors)},
            {"bufferViews", std::move(views)},
            {"buffers", std::move(buffers)}};
}

/// Checks values against their fields, and copies those that pass.
class GltfScreen {
public:
    explicit GltfScreen(const GltfFile& file) : file_(file), used_(entries_of_geometry(file)) {}

    void copy(const GltfField& field, JsonValue value, JsonWriter& json) {
        if (!field.list_size) return copy_one(field, value, json);
        if (!value.is_array()) expected("a list", value);
        if (*field.list_size != 0 && value.size() != *field.list_size)
            expected(fmt::format("a list of {}", *field.list_size), value);
        json.begin_array();
        const std::size_t length = pointer_.size();
        std::size_t index = 0;
        const auto used = used_.find(field.key);
        for (const JsonValue entry : value) {
            if (used != used_.end() && !used->second.contains(static_cast<double>(index))) {
                add_stand_in(json);
                ++index;
                continue;
            }
            (pointer_ += '/') += std::to_string(index++);
            copy_one(field, entry, json);
            pointer_.resize(length);
        }
        json.end_array();
    }

private:
    using Type = GltfField::Type;

    /// It keeps the numbers of the entries after it, and passes for an accessor or a view.
    static void add_stand_in(JsonWriter& json) {
        json.begin_object()
            .key("type")
            .string("SCALAR")
            .key("componentType")
            .count(TINYGLTF_COMPONENT_TYPE_FLOAT);
        json.key("count").count(0).key("buffer").count(0).key("byteLength").count(0).end_object();
    }

    void copy_one(const GltfField& field, JsonValue value, JsonWriter& json) {
        switch (field.type) {
            case Type::object:
                return copy_object(field, value, json);
            case Type::whole:
            case Type::index:
                json.count(checked_whole(field, value));
                return;
            case Type::number:
                if (!value.is_number() || !std::isfinite(value.number())) expected("a number", value);
                break;
            case Type::flag:
                if (value.type() != JsonType::boolean) expected("true or false", value);
                break;
            case Type::text:
                if (!value.is_string()) expected("a string", value);
                check_choice(field, value.text(), value);
        }
        value.write(json);
    }

    void copy_object(const GltfField& field, JsonValue object, JsonWriter& json) {
        if (!object.is_object()) expected("an object", object);
        json.begin_object();
        const std::size_t length = pointer_.size();
        for (const GltfField& member : field.members) {
            const JsonValue value = object[member.key];
            if (!value && member.is_required) file_.fail(pointer_, in_quotes(member.key) + " is missing");
            if (!value) continue;
            (pointer_ += '/') += member.key;
            if (member.is_shown) {
                copy(member, value, json.key(member.key));
            } else {
                std::string unused;
                JsonWriter aside(unused);
                copy(member, value, aside);
            }
            pointer_.resize(length);
        }
        json.end_object();
    }

    std::uint32_t checked_whole(const GltfField& field, JsonValue value) {
        const double number = value.number();
        if (!value.is_number() || number < 0 || number != std::floor(number))
            expected("a whole number that is not negative", value);
        if (field.type == Type::index && number >= static_cast<double>(size_of_list(field.target))) {
            file_.fail(pointer_, fmt::format("there is no /{}/{}: the file has {}", field.target,
                                             value.describe(), size_of_list(field.target)));
        }
        if (number >= static_cast<double>(limits::file_bytes)) {
            file_.fail(pointer_, fmt::format("{} is more than a file within the limit of {} GiB can hold",
                                             value.describe(), limits::file_bytes >> 30U));
        }
        const std::uint32_t whole = whole_number(value);
        if (!field.choices.empty()) check_choice(field, std::to_string(whole), value);
        return whole;
    }

    void check_choice(const GltfField& field, std::string_view text, JsonValue value) const {
        const std::vector<std::string>& choices = field.choices;
        if (choices.empty() || std::find(choices.begin(), choices.end(), text) != choices.end()) return;
        std::string listed;
        for (const std::string& choice : choices) listed += (listed.empty() ? "one of " : ", ") + choice;
        expected(listed, value);
    }

    std::size_t size_of_list(std::string_view key) {
        const auto [known, is_new] = list_sizes_.try_emplace(key);
        if (is_new) known->second = file_.root()[key].size();
        return known->second;
    }

    [[noreturn]] void expected(std::string_view what, JsonValue value) const {
        file_.fail(pointer_, fmt::format("{}must be {}, not {}", pointer_.empty() ? "glTF " : "", what,
                                         value.describe()));
    }

    const GltfFile& file_;
    std::map<std::string_view, std::set<double>> used_;
    std::string pointer_;
    std::map<std::string_view, std::size_t> list_sizes_;
};

}  // namespace

tinygltf::Model screened_gltf(const GltfFile& file) {
    if (const JsonValue format = file.root()["asset"]["version"]; format && !format.text().starts_with('2'))
        file.fail("/asset/version",
                  fmt::format("this is glTF {}, and plumb reads glTF 2", format.describe()));
    if (const JsonValue least = file.root()["asset"]["minVersion"];
        least.is_number() ? least.number() > 2 : parse_number(least.text()).value_or(2) > 2)
        file.fail("/asset/minVersion",
                  fmt::format("it needs glTF {} or later, and plumb reads 2.0", least.describe()));
    // First, since an extension may be why the rest looks wrong.
    refuse_unknown_extensions(file);

    static const GltfField root = gltf_fields::root();
    std::string text;
    JsonWriter json(text);
    GltfScreen(file).copy(root, file.root(), json);
    if (text.size() > limits::file_bytes) file.fail("", "its JSON " + DecodedSize::refusal());

    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), {}))
        file.fail("", error.substr(0, error.find('\n')));
    return model;
}

}  // namespace plumb
