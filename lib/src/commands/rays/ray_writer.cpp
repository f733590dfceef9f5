#include "commands/rays/ray_writer.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "base/output.hpp"
#include "formats/npy/npy_header.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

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

/// For the fields from `x` to `nz`.
double coordinate_of(const Hit& hit, RayField field) {
    const int index = static_cast<int>(field) - static_cast<int>(RayField::x);
    return (index < 3 ? hit.point : hit.normal)[index % 3];
}

}  // namespace

RayWriter::RayWriter(const World& world, const RayMaker& maker, const RayOptions& options)
    : world_(world.state()),
      format_(options.format),
      is_for_points_(maker.probe() == ProbeKind::point),
      lists_all_(options.all),
      unit_(options.scale == 1 ? " m" : ""),
      fields_(fields_of_run(world_, maker.probe(), options)) {
    if (std::find(fields_.begin(), fields_.end(), RayField::object) != fields_.end())
        rows_ = object_rows(world_, purpose_of(options.filter));
}

std::string RayWriter::start(std::uint64_t records) const {
    if (format_ == RayFormat::text) return {};
    if (format_ == RayFormat::json) return R"({"version": 1, "results": [)";
    constexpr char byte_order = std::endian::native == std::endian::little ? '<' : '>';
    std::string list;
    for (const RayField field : fields_) {
        const RayFieldInfo& info = info_of(field);
        if (!list.empty()) list += format_ == RayFormat::csv ? "," : ", ";
        list += format_ == RayFormat::csv
                    ? std::string(info.headings)
                    : fmt::format("('{}', '{}{}{}'{})", info.name, info.value_size == 1 ? '|' : byte_order,
                                  info.npy_kind, info.value_size, info.values == 3 ? ", (3,)" : "");
    }
    return format_ == RayFormat::csv ? list + '\n' : npy_start(list, records);
}

std::string_view RayWriter::end() const {
    return format_ == RayFormat::json ? "\n]}\n" : "";
}

void RayWriter::append(std::string& out, const RayAnswers& answers, std::size_t begin, std::size_t end,
                       std::uint64_t first) const {
    if (format_ == RayFormat::npy) return append_records(out, answers, begin, end, first);
    for (std::size_t ray = begin; ray < end; ++ray) {
        const std::uint64_t number = first + ray;
        if (format_ == RayFormat::json) {
            out += number == 0 ? "\n  " : ",\n  ";
            JsonWriter json(out, JsonWriter::Layout::one_line);
            write_members(json.begin_object(), answers.hits_of(ray), number);
            json.end_object();
            continue;
        }
        for (const Hit& hit : answers.hits_of(ray))
            format_ == RayFormat::csv ? append_csv_row(out, hit, number) : append_text_row(out, hit, number);
    }
}

void RayWriter::write_members(JsonWriter& json, std::span<const Hit> hits, std::uint64_t number) const {
    const bool is_hit = hits.front().is_hit();
    for (const RayField field : fields_) {
        if (field == RayField::ray || field == RayField::row) json.key(info_of(field).name).count(number);
        if (field == RayField::hit) json.key("hit").boolean(is_hit);
    }
    if (!lists_all_) {
        if (is_hit) write_hit_members(json, hits.front());
        return;
    }
    json.key("hits").begin_array();
    for (const Hit& hit : hits.first(is_hit ? hits.size() : 0)) {
        write_hit_members(json.begin_object(), hit);
        json.end_object();
    }
    json.end_array();
}

void RayWriter::write_hit_members(JsonWriter& json, const Hit& hit) const {
    for (const RayField field : fields_) {
        const auto member = [&]() -> JsonWriter& { return json.key(info_of(field).name); };
        switch (field) {
            case RayField::ray:
            case RayField::row:
            case RayField::hit:
                break;
            case RayField::object:
                member().integer(rows_->row_of(hit));
                break;
            case RayField::id:
                member().string(id_of(world_, hit.ref));
                break;
            case RayField::distance:
                member().figure(hit.distance);
                break;
            case RayField::point:
                member().figure(hit.point);
                break;
            case RayField::normal:
                member().figure(hit.normal);
                break;
            case RayField::face:
                if (hit.face >= 0) member().integer(hit.face);
                break;
            case RayField::cell:
                if (world_.bodies[hit.ref.body].role != Role::grid) break;
                member()
                    .begin_array()
                    .integer(hit.ref.cell[0])
                    .integer(hit.ref.cell[1])
                    .integer(hit.ref.cell[2])
                    .end_array();
                break;
            case RayField::inside:
                member().boolean(hit.inside);
                break;
            default:
                member().figure(coordinate_of(hit, field));
        }
    }
}

void RayWriter::append_csv_row(std::string& out, const Hit& hit, std::uint64_t number) const {
    for (const RayField field : fields_) {
        switch (field) {
            case RayField::ray:
            case RayField::row:
                out += std::to_string(number);
                break;
            case RayField::hit:
                out += hit.is_hit() ? '1' : '0';
                break;
            case RayField::object:
                out += std::to_string(rows_->row_of(hit));
                break;
            case RayField::id:
                // A line with nothing on it would be taken for no row at all.
                hit.is_hit() ? append_csv_text(out, id_of(world_, hit.ref))
                             : void(out += fields_.size() == 1 ? "\"\"" : "");
                break;
            case RayField::distance:
                append_figure(out, hit.distance);
                break;
            case RayField::point:
                append_triple(out, hit.point);
                break;
            case RayField::normal:
                append_triple(out, hit.normal);
                break;
            case RayField::face:
                out += std::to_string(hit.face);
                break;
            case RayField::cell:
                out += fmt::format("{},{},{}", hit.ref.cell[0], hit.ref.cell[1], hit.ref.cell[2]);
                break;
            case RayField::inside:
                out += hit.inside ? '1' : '0';
                break;
            default:
                append_figure(out, coordinate_of(hit, field));
        }
        out += ',';
    }
    out.back() = '\n';
}

void RayWriter::append_text_row(std::string& out, const Hit& hit, std::uint64_t number) const {
    out.append(is_for_points_ ? "point " : "ray ").append(std::to_string(number)).append(": ");
    if (!hit.is_hit() || fields_.size() == 1) {
        out += hit.is_hit() ? "hit\n" : "no hit\n";
        return;
    }
    append_figure(out.append(terminal_safe(id_of(world_, hit.ref))) += " at ", hit.distance);
    append_triple(out.append(unit_) += ", point ", hit.point);
    if (!is_for_points_) append_triple(out += ", normal ", hit.normal);
    if (!is_for_points_ && hit.face >= 0) out.append(", face ").append(std::to_string(hit.face));
    out += hit.inside ? ", inside\n" : "\n";
}

/// A column at a time, so that the choice of field is made once for many records.
void RayWriter::append_records(std::string& out, const RayAnswers& answers, std::size_t begin,
                               std::size_t end, std::uint64_t first) const {
    std::size_t record_size = 0;
    for (const RayField field : fields_)
        record_size += std::size_t{info_of(field).value_size} * info_of(field).values;
    std::vector<std::pair<const Hit*, std::uint64_t>> records;
    records.reserve(end - begin);
    for (std::size_t ray = begin; ray < end; ++ray) {
        for (const Hit& hit : answers.hits_of(ray)) records.emplace_back(&hit, first + ray);
    }
    std::size_t column_start = out.size();
    out.resize(out.size() + records.size() * record_size);
    const auto fill = [&](const auto& value_of) {
        char* const bytes = out.data() + column_start;
        const std::size_t stride = record_size;
        std::size_t at = 0;
        for (const auto& [hit, number] : records) {
            const auto& value = value_of(*hit, number);
            std::memcpy(bytes + at, &value, sizeof value);
            at += stride;
        }
        column_start += sizeof(value_of(Hit(), first));
    };
    for (const RayField field : fields_) {
        switch (field) {
            case RayField::ray:
            case RayField::row:
                fill([](const Hit&, std::uint64_t number) { return number; });
                break;
            case RayField::hit:
                fill([](const Hit& hit, std::uint64_t) { return hit.is_hit(); });
                break;
            case RayField::object:
                fill([&](const Hit& hit, std::uint64_t) { return rows_->row_of(hit); });
                break;
            case RayField::id:
                break;
            case RayField::distance:
                fill([](const Hit& hit, std::uint64_t) { return hit.distance; });
                break;
            case RayField::point:
                fill([](const Hit& hit, std::uint64_t) -> const Vec3& { return hit.point; });
                break;
            case RayField::normal:
                fill([](const Hit& hit, std::uint64_t) -> const Vec3& { return hit.normal; });
                break;
            case RayField::face:
                fill([](const Hit& hit, std::uint64_t) { return hit.face; });
                break;
            case RayField::cell:
                fill([](const Hit& hit, std::uint64_t) { return hit.ref.cell; });
                break;
            case RayField::inside:
                fill([](const Hit& hit, std::uint64_t) { return hit.inside; });
                break;
            default:
                fill([&](const Hit& hit, std::uint64_t) { return coordinate_of(hit, field); });
        }
    }
}

}  // namespace plumb
