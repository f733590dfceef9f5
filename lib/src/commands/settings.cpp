#include "commands/settings.hpp"

#include <array>

#include "base/limits.hpp"
#include "commands/file_version.hpp"
#include "commands/scene_files.hpp"
#include "formats/json/document.hpp"
#include "formats/native/allow.hpp"
#include "report/paths.hpp"

namespace plumb {
namespace {

std::optional<double> take_length(Fields& fields, std::string_view key) {
    const auto metres = fields.optional<double>(key);
    if (metres && !(*metres >= 0 && *metres <= limits::coordinate)) {
        fields.report(fmt::format("\"{}\" must be a length from 0 to 1e9 metres", key), fields.object()[key]);
    }
    return metres;
}

void read_rule_settings(JsonValue object, const std::string& path, CheckSettings& settings) {
    // The severities, in their order, and then what turns a rule off.
    constexpr std::array<std::string_view, 4> choices{"info", "warning", "error", "off"};
    Fields fields(object);
    for (std::size_t index = 0; index < rule_names().size(); ++index) {
        const auto choice = fields.choice(rule_names()[index], choices);
        if (!choice) continue;
        if (choices[*choice] == "off") {
            settings.off.insert(static_cast<Rule>(index));
        } else {
            settings.severities[static_cast<Rule>(index)] = static_cast<Severity>(*choice);
        }
    }
    fields.finish(path);
}

std::vector<Allow> read_allow_list(JsonValue list, const std::string& path) {
    std::vector<Allow> entries;
    for (const JsonValue entry : list) {
        Fields fields(entry);
        entries.push_back(read_allow(fields));
        fields.finish(path);
    }
    return entries;
}

/// One stands for a list of one.
std::vector<Selector> take_selectors(Fields& fields, std::string_view key) {
    std::vector<Selector> selectors;
    if (const JsonValue value = fields.take(key); value.is_array()) {
        fields.convert(value, selectors);
    } else if (value) {
        fields.convert(value, selectors.emplace_back());
    }
    return selectors;
}

ObjOptions read_obj_options(JsonValue object, const std::string& path) {
    ObjOptions options;
    Fields fields(object);
    fields.read("up", options.up);
    fields.read("split", options.split);
    if (fields.read("scale", options.scale) && !(options.scale > 0 && options.scale < infinity)) {
        fields.report("\"scale\" must be more than 0", object["scale"]);
    }
    options.static_items = take_selectors(fields, "static");
    fields.finish(path);
    return options;
}

/// A selector stands for an object with only that.
PlayerSettings take_player(Fields& outer, const std::string& path) {
    PlayerSettings player;
    const JsonValue value = outer.take("player");
    if (!value.is_object()) {
        if (value) outer.convert(value, player.match.emplace());
        return player;
    }
    Fields fields(value);
    fields.read("match", player.match);
    for (const auto& [key, size] :
         {std::pair("radius", &player.radius), std::pair("height", &player.height)}) {
        *size = take_length(fields, key);
        if (*size == 0.0) fields.report(fmt::format("\"{}\" must be more than 0", key), value[key]);
    }
    fields.finish(path);
    return player;
}

/// The nearest plumb.json in or above the scene's folder, or nothing. Standard input is in the current one.
std::string nearest_settings(const std::string& scene_path) {
    for (std::filesystem::path folder = real_folder_of(scene_path);; folder = folder.parent_path()) {
        const std::filesystem::path settings = folder / "plumb.json";
        std::error_code unreadable;
        if (std::filesystem::exists(std::filesystem::symlink_status(settings, unreadable)))
            return path_from_here(settings);
        if (!folder.has_relative_path()) return {};
    }
}

}  // namespace

Settings read_settings(TextInput& input) {
    const std::string& path = input.name();
    JsonDocument document;
    Fields fields(document.read(input));
    fields.take("$schema");
    take_file_version(fields, path);

    Settings settings;
    Distances& distances = settings.check.distances;
    distances.tolerance = take_length(fields, "tolerance").value_or(distances.tolerance);
    if (const std::optional<double> gap = take_length(fields, "gap"))
        distances = {distances.tolerance, *gap, true};
    settings.check.clearance = take_length(fields, "clearance");
    if (const JsonValue chosen = fields.take("rules")) read_rule_settings(chosen, path, settings.check);
    settings.check.allow = read_allow_list(fields.take_list("allow"), path);
    if (const JsonValue options = fields.take("obj")) settings.obj = read_obj_options(options, path);
    settings.check.headroom = take_length(fields, "headroom").value_or(settings.check.headroom);
    settings.check.door_drop = take_length(fields, "doorDrop").value_or(settings.check.door_drop);
    settings.check.route_width = take_length(fields, "routeWidth").value_or(settings.check.route_width);
    fields.read("profile", settings.check.profile);
    settings.check.scenery = take_selectors(fields, "scenery");
    settings.check.props = take_selectors(fields, "props");
    settings.check.player = take_player(fields, path);
    fields.read("include", settings.include);
    fields.read("exclude", settings.exclude);
    fields.read("levels", settings.levels);
    fields.read("parts", settings.parts);
    if (fields.read("assets", settings.assets) && !settings.assets.empty())
        settings.assets = std::filesystem::path(path).parent_path() / settings.assets;
    fields.finish(path);
    return settings;
}

std::string settings_path_for(const std::string& scene_path, const SettingsSource& source) {
    return source.file.empty() ? nearest_settings(scene_path) : source.file;
}

Settings load_settings(const std::string& path, const SettingsSource& source) {
    Settings settings;
    if (!path.empty()) {
        // One that was named may be a pipe. One that was only found must never make the run wait.
        TextInput input =
            TextInput::open(path, source.file.empty() ? InputKind::regular_file : InputKind::document);
        settings = read_settings(input);
    }
    if (source.adjust) source.adjust(settings);
    return settings;
}

CheckSettings settings_for_scene(const Settings& settings, const std::string& scene_key) {
    const auto longest_fit = [&](const std::vector<std::string>& patterns) {
        std::size_t longest = 0;
        for (const std::string& pattern : patterns) {
            if (fits_end_of_path(pattern, scene_key)) longest = std::max(longest, pattern.size());
        }
        return longest;
    };
    CheckSettings own = settings.check;
    const std::size_t as_level = longest_fit(settings.levels);
    const std::size_t as_part = longest_fit(settings.parts);
    if (!own.scene_kind && as_level + as_part > 0)
        own.scene_kind = as_level >= as_part ? SceneKind::level : SceneKind::part;
    return own;
}

}  // namespace plumb
