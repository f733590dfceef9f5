#include "commands/rays/ray_answers.hpp"

#include <algorithm>

#include "base/output.hpp"
#include "base/parallel.hpp"

namespace plumb {
namespace {

void write_hit_members(JsonWriter& json, const RayHit& hit) {
    json.key("id").string(hit.id).key("distance").figure(hit.distance);
    json.key("point").figure(hit.point).key("normal").figure(hit.normal);
    if (hit.face) json.key("face").count(*hit.face);
}

void append_triple(std::string& out, const Vec3& triple) {
    append_figure(out, triple.x);
    append_figure(out += ',', triple.y);
    append_figure(out += ',', triple.z);
}

/// A spreadsheet would run a cell that starts like a formula, so such a cell gets a leading apostrophe.
void append_csv_text(std::string& out, std::string_view text) {
    const std::string safe = terminal_safe(text);
    const std::size_t first = safe.find_first_not_of(' ');
    const bool like_a_formula =
        first != std::string::npos && std::string_view("=+-@").find(safe[first]) != std::string_view::npos;
    const bool quoted =
        std::any_of(safe.begin(), safe.end(), [](char c) { return c == ',' || c == ';' || c == '"'; });
    if (quoted) out += '"';
    if (like_a_formula) out += '\'';
    for (const char letter : safe) out.append(letter == '"' ? 2 : 1, letter);
    if (quoted) out += '"';
}

void append_csv_rows(std::string& out, const std::string& ray, std::span<const RayHit> hits) {
    if (hits.empty()) (out += ray) += ",0,,nan,nan,nan,nan,nan,nan,nan,-1\n";
    for (const RayHit& hit : hits) {
        append_csv_text((out += ray) += ",1,", hit.id);
        append_figure(out += ',', hit.distance);
        append_triple(out += ',', hit.point);
        append_triple(out += ',', hit.normal);
        ((out += ',') += hit.face ? std::to_string(*hit.face) : "-1") += '\n';
    }
}

void append_text_rows(std::string& out, const std::string& ray, std::span<const RayHit> hits) {
    if (hits.empty()) out.append("ray ").append(ray).append(": no hit\n");
    for (const RayHit& hit : hits) {
        out.append("ray ").append(ray).append(": ").append(terminal_safe(hit.id));
        append_figure(out += " at ", hit.distance);
        append_triple(out += " m, point ", hit.point);
        append_triple(out += ", normal ", hit.normal);
        if (hit.face) out.append(", face ").append(std::to_string(*hit.face));
        out += '\n';
    }
}

}  // namespace

RayAnswers::RayAnswers(const World& world, std::span<const Ray> rays, const Filter& filter, bool all)
    : all_(all) {
    constexpr std::size_t rays_per_job = 64;
    if (!all) {
        nearest_ = world.raycast(rays, filter);
        return;
    }
    crossings_.resize(rays.size());
    parallel_for(rays.size(), rays_per_job, [&](std::size_t begin, std::size_t end) {
        for (std::size_t ray = begin; ray < end; ++ray)
            crossings_[ray] = world.raycast_all(rays[ray], filter);
    });
}

std::span<const RayHit> RayAnswers::hits_of(std::size_t ray) const {
    if (all_) return crossings_[ray];
    return nearest_[ray] ? std::span(&*nearest_[ray], 1) : std::span<const RayHit>();
}

void RayAnswers::write_members(JsonWriter& json, std::size_t ray) const {
    const std::span<const RayHit> hits = hits_of(ray);
    json.key("hit").boolean(!hits.empty());
    if (!all_) {
        if (!hits.empty()) write_hit_members(json, hits.front());
        return;
    }
    json.key("hits").begin_array();
    for (const RayHit& hit : hits) {
        write_hit_members(json.begin_object(), hit);
        json.end_object();
    }
    json.end_array();
}

void RayAnswers::append(std::string& out, RayFormat format, std::size_t ray, std::uint64_t number) const {
    if (format == RayFormat::csv) return append_csv_rows(out, std::to_string(number), hits_of(ray));
    if (format == RayFormat::text) return append_text_rows(out, std::to_string(number), hits_of(ray));
    out += number == 0 ? "\n  " : ",\n  ";
    JsonWriter json(out, JsonWriter::Layout::one_line);
    write_members(json.begin_object(), ray);
    json.end_object();
}

std::string_view ray_report_start(RayFormat format) {
    if (format == RayFormat::csv) return "ray,hit,id,distance,x,y,z,nx,ny,nz,face\n";
    return format == RayFormat::json ? R"({"version": 1, "results": [)" : "";
}

std::string_view ray_report_end(RayFormat format) {
    return format == RayFormat::json ? "\n]}\n" : "";
}

}  // namespace plumb
