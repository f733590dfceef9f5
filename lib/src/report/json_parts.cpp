#include "report/json_parts.hpp"

#include "report/fingerprint.hpp"
#include "report/paths.hpp"
#include "report/report.hpp"

namespace plumb {
namespace {

void write_text_or_null(JsonWriter& json, const std::optional<std::string>& text) {
    text ? json.string(*text) : json.null();
}

void write_drop(JsonWriter& json, const std::optional<std::string>& below, std::optional<double> gap) {
    write_text_or_null(json.key("below"), below);
    json.key("gap").figure(gap.value_or(infinity));
}

void write_figures(JsonWriter& json, const Finding& finding) {
    if (finding.depth) json.key("depth").figure(*finding.depth).key("exact").boolean(finding.exact);
    if (finding.penetration) json.key("penetration").figure(*finding.penetration);
    if (has_drop(finding.rule)) {
        write_drop(json, finding.below, finding.gap);
    }
    if (finding.overhang) json.key("overhang").figure(*finding.overhang);
    if (finding.adjusted_y) json.key("adjustedY").figure(*finding.adjusted_y);
    if (finding.length) json.key("length").figure(*finding.length);
    if (finding.distance) json.key("distance").figure(*finding.distance);
    if (finding.area) json.key("area").figure(*finding.area);
    if (finding.rule == Rule::unchecked)
        json.key("kind").string(finding.kind).key("count").count(finding.count);
    if (finding.point) json.key("point").figure(*finding.point);
    if (finding.move) json.key("move").figure(*finding.move);
}

void write_evidence(JsonWriter& json, const Finding& finding) {
    if (!finding.moved.empty()) json.key("moved").strings(finding.moved);
    if (finding.fix) json.key("fix").string(name_of(*finding.fix));
    if (!finding.other.empty()) json.key("other").string(finding.other);
    if (!finding.region) return;
    json.key("region").begin_object().key("min").figure(finding.region->min);
    json.key("max").figure(finding.region->max).end_object();
}

void write_location(JsonWriter& json, const Location& location, const std::string& scene_path) {
    json.begin_object(JsonWriter::Layout::one_line);
    json.key("line").count(location.line).key("column").count(location.column);
    json.key("endLine").count(location.end_line).key("endColumn").count(location.end_column);
    json.key("pointer").string(location.pointer);
    if (!location.path.empty()) json.key("path").string(file_of(location, scene_path));
    if (!location.node.empty()) json.key("node").string(location.node);
    json.end_object();
}

void write_slab_elevation(JsonWriter& json, const SlabElevation& base) {
    write_text_or_null(json.key("slab"), base.slab);
    json.key("elevation").figure(base.elevation);
}

}  // namespace

void write_finding(JsonWriter& json, const Finding& finding, std::string_view scene_key,
                   const std::string& scene_path) {
    write_finding_members(json.begin_object(JsonWriter::Layout::one_line), finding, scene_key, scene_path);
    json.end_object();
}

void write_finding_members(JsonWriter& json, const Finding& finding, std::string_view scene_key,
                           const std::string& scene_path) {
    json.key("rule").string(name_of(finding.rule)).key("severity").string(name_of(finding.severity));
    json.key("ids").strings(finding.ids).key("level");
    finding.level.empty() ? json.null() : json.string(finding.level);
    json.key("message").string(finding.message);
    write_figures(json, finding);
    write_evidence(json, finding);
    json.key("fingerprint").string(to_string(fingerprint_of(finding, scene_key)));
    write_location(json.key("location"), finding.location, scene_path);
    if (!finding.subject.empty())
        write_location(json.key("subject").string(finding.subject).key("subjectLocation"),
                       finding.subject_location, scene_path);
}

void write_elevations_members(JsonWriter& json, const Elevations& elevations,
                              const std::function<void()>& after_row) {
    const auto table = [&](std::string_view name, const auto& rows, const auto& write_rest) {
        json.key(name).begin_array();
        for (const auto& row : rows) {
            json.begin_object(JsonWriter::Layout::one_line).key("id").string(row.id);
            write_rest(row);
            json.end_object();
            after_row();
        }
        json.end_array();
    };
    table("levels", elevations.levels, [&](const Elevations::LevelRow& row) {
        json.key("elevation").figure(row.elevation).key("height").figure(row.height);
    });
    table("walls", elevations.walls, [&](const Elevations::WallRow& row) {
        write_slab_elevation(json.key("level").string(row.level), row.base);
        json.key("top").figure(row.top);
    });
    table("ceilings", elevations.ceilings, [&](const Elevations::CeilingRow& row) {
        json.key("level").string(row.level).key("height").figure(row.height);
    });
    table("items", elevations.items, [&](const Elevations::ItemRow& row) {
        write_slab_elevation(json.key("level").string(row.level), row.base);
    });
}

void write_below_members(JsonWriter& json, const Below& result) {
    json.key("id").string(result.id).key("supported").boolean(result.supported);
    write_drop(json, result.below, result.gap);
}

}  // namespace plumb
