#include "report/listings.hpp"

#include <algorithm>
#include <cmath>

#include "base/utf8.hpp"
#include "base/words.hpp"
#include "report/json_parts.hpp"
#include "report/wording.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

std::string shown_label(const std::string& id, const NameOf& name) {
    constexpr std::size_t longest_name = 60;
    const std::string own = name(id);
    return log_safe(abridged(own == id ? id : fmt::format("{} ({})", clipped(own, longest_name), id)));
}

/// To the millimetre, and never "-0.000".
std::string table_figure(double metres) {
    return fmt::format("{:.3f}", std::round(metres * 1000) / 1000 + 0.0);
}

std::string_view role_name(bool is_a_prop) {
    return is_a_prop ? "prop" : "scenery";
}

using TableRow = std::vector<std::string>;

/// The first `words` columns stand to the left, and the rest to the right. `cells` makes a row's text.
template <class Row, class Cells>
void print_table(Printer& out, const TableRow& header, std::size_t words, const std::vector<Row>& rows,
                 const Cells& cells) {
    constexpr std::size_t widest_column = 56;
    if (rows.empty()) return;
    std::vector<std::size_t> widths(header.size());
    const auto measure = [&](const TableRow& row) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], std::min(count_characters(row[i]), widest_column));
        }
    };
    const auto print = [&](const TableRow& row) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string pad(widths[i] - std::min(widths[i], count_characters(row[i])), ' ');
            out.print("{}{}", i < words ? row[i] + pad : pad + row[i], i + 1 < row.size() ? "  " : "\n");
        }
    };
    measure(header);
    for (const Row& row : rows) measure(cells(row));
    print(header);
    for (const Row& row : rows) print(cells(row));
    out.write("\n");
}

/// Breaks `text` at spaces, into lines that fit a narrow terminal.
void print_wrapped(Printer& out, std::string_view text) {
    constexpr std::size_t width = 80;
    while (text.size() > width && text.rfind(' ', width) != std::string_view::npos) {
        const std::size_t space = text.rfind(' ', width);
        out.print("{}\n", text.substr(0, space));
        text.remove_prefix(space + 1);
    }
    out.print("{}\n", text);
}

}  // namespace

void write_objects_text(Printer& out, const std::vector<SolidObject>& objects,
                        std::optional<SceneKind> kind) {
    const auto plain = [](std::string_view text) { return log_safe(abridged(text)); };
    TableRow header{"OBJECT", "KIND", "LAYER", "LEVEL", "MIN X", "MIN Y", "MIN Z", "MAX X", "MAX Y", "MAX Z"};
    const bool has_roles = !objects.empty() && objects.front().is_a_prop.has_value();
    if (has_roles) header.insert(header.begin() + 4, {"ROLE", "EXCUSED"});
    print_table(out, header, has_roles ? 6 : 4, objects, [&](const SolidObject& row) {
        TableRow cells{plain(label_of(*row.object)), plain(name_of(row.kind)),
                       plain(layer_of(*row.object, row.kind)), plain(row.level->id)};
        if (row.is_a_prop)
            cells.insert(cells.end(), {std::string(role_name(*row.is_a_prop)),
                                       std::string(row.excused ? name_of(*row.excused) : "-")});
        for (const Vec3& corner : {row.bounds.min, row.bounds.max}) {
            for (int axis = 0; axis < 3; ++axis) cells.push_back(table_figure(corner[axis]));
        }
        return cells;
    });
    out.print("{}. Bounds are in the world, in metres.\n", counted(objects.size(), "object"));
    if (kind) out.print("The scene is taken for a {}.\n", name_of(*kind));
}

void write_solid_object(JsonWriter& json, const SolidObject& solid) {
    const auto& [object, kind, level, bounds, is_a_prop, excused] = solid;
    json.begin_object(JsonWriter::Layout::one_line).key("id").string(object->id);
    if (object->labels && !object->labels->name.empty()) json.key("name").string(object->labels->name);
    json.key("kind").string(name_of(kind)).key("layer").string(layer_of(*object, kind));
    json.key("level").string(level->id).key("min").figure(bounds.min).key("max").figure(bounds.max);
    if (is_a_prop) json.key("role").string(role_name(*is_a_prop));
    if (excused) json.key("excused").string(name_of(*excused));
    json.end_object();
}

void write_objects_json(Printer& out, const std::vector<SolidObject>& objects,
                        std::optional<SceneKind> kind) {
    JsonWriter json(out.pending(), JsonWriter::Layout::indented);
    json.begin_object().key("version").integer(1);
    if (kind) json.key("sceneKind").string(name_of(*kind));
    json.key("objects").begin_array();
    for (const SolidObject& object : objects) {
        write_solid_object(json, object);
        out.pass_on();
    }
    json.end_array().end_object();
    out.write("\n");
}

void write_elevations_text(Printer& out, const Elevations& elevations, const NameOf& name) {
    const auto label = [&](const std::string& id) { return shown_label(id, name); };
    const auto plain = [](const std::string& id) { return log_safe(abridged(id)); };
    const auto slab = [&](const SlabElevation& base) { return base.slab ? plain(*base.slab) : "-"; };
    print_table(out, {"LEVEL", "ELEVATION", "HEIGHT"}, 1, elevations.levels, [&](const auto& row) {
        return TableRow{label(row.id), table_figure(row.elevation), table_figure(row.height)};
    });
    print_table(out, {"WALL", "LEVEL", "SLAB", "ELEVATION", "TOP"}, 3, elevations.walls,
                [&](const auto& row) {
                    return TableRow{label(row.id), plain(row.level), slab(row.base),
                                    table_figure(row.base.elevation), table_figure(row.top)};
                });
    print_table(out, {"CEILING", "LEVEL", "HEIGHT"}, 2, elevations.ceilings, [&](const auto& row) {
        return TableRow{label(row.id), plain(row.level), table_figure(row.height)};
    });
    print_table(out, {"ITEM", "LEVEL", "SLAB", "ELEVATION"}, 3, elevations.items, [&](const auto& row) {
        return TableRow{label(row.id), plain(row.level), slab(row.base), table_figure(row.base.elevation)};
    });
    out.write("In metres. A level's elevation is world Y; the rest count from their level's plane.\n");
}

void write_elevations_json(Printer& out, const Elevations& elevations) {
    JsonWriter json(out.pending(), JsonWriter::Layout::indented);
    json.begin_object().key("version").integer(1);
    write_elevations_members(json, elevations, [&] { out.pass_on(); });
    json.end_object();
    out.write("\n");
}

void BelowText::add(const Below& result) {
    ++(result.supported ? supported_ : unsupported_);
    const std::string label = shown_label(result.id, name_);
    if (!result.below) return out_.print("{} has nothing below it\n", label);
    const std::string under = *result.below == ground_id ? "the ground" : shown_label(*result.below, name_);
    if (result.supported) return out_.print("{} rests on {}\n", label, under);
    out_.print("{} is {} above {}\n", label, spoken_length(result.gap.value_or(0)), under);
}

void BelowText::end() {
    out_.print("{} supported, {} not\n", supported_, unsupported_);
}

BelowJson::BelowJson(Printer& out) : out_(out), json_(out.pending(), JsonWriter::Layout::indented) {
    json_.begin_object().key("version").integer(1).key("results").begin_array();
}

void BelowJson::add(const Below& result) {
    write_below_members(json_.begin_object(JsonWriter::Layout::one_line), result);
    json_.end_object();
    out_.pass_on();
}

void BelowJson::end() {
    json_.end_array().end_object();
    out_.write("\n");
}

void write_rule_list(Printer& out) {
    for (const RuleInfo& info : rules()) {
        out.print("{:<19}{:<9}{}\n", name_of(info.rule), name_of(info.severity), info.summary);
    }
    out.write("\n\"plumb rules RULE\" explains one, with its remedy.\n");
}

void write_rule_page(Printer& out, const RuleInfo& info) {
    out.print("{} ({} by default)\n\n", name_of(info.rule), name_of(info.severity));
    print_wrapped(out, info.summary);
    out.write("\n");
    const RuleRow& row = row_of(info.rule);
    if (row.strict.function == row.game.function && row.game.explanation.empty()) {
        print_wrapped(out, fmt::format("Under both profiles: {}", info.explanation));
        out.write("\n");
    } else {
        for (const Profile profile : {Profile::strict, Profile::game}) {
            const RuleRun& run = row.in(profile);
            print_wrapped(out, fmt::format("Under the {} profile{}: {}", name_of(profile),
                                           run.severity ? fmt::format(" ({})", name_of(*run.severity)) : "",
                                           run.function == nullptr   ? "Not reported."
                                           : run.explanation.empty() ? info.explanation
                                                                     : run.explanation));
            out.write("\n");
        }
    }
    print_wrapped(out, fmt::format("Remedy: {}", info.remedy));
}

}  // namespace plumb
