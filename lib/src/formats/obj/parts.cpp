#include "formats/obj/parts.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "formats/unique_ids.hpp"

namespace plumb {
namespace {

/// The faces under one statement.
struct ObjRun {
    const ObjName* start = nullptr;
    std::uint32_t end_face = 0;
};

Source source_of_face(const ObjFile& file, std::uint32_t face) {
    const std::uint32_t line = file.face_lines[face];
    return {line, 1, line, 2};
}

void sort_by_first_face(std::vector<ObjPart>& parts) {
    std::sort(parts.begin(), parts.end(),
              [](const ObjPart& a, const ObjPart& b) { return a.faces[0] < b.faces[0]; });
}

/// Sorts the runs of one name after another into parts.
class ObjPartMaker {
public:
    explicit ObjPartMaker(const ObjFile& file) : file_(file) {}

    /// The parts are called `name` for now, however many they are.
    void add(const std::string& name, const std::vector<ObjRun>& runs) {
        first_of_name_ = static_cast<std::uint32_t>(parts_.size());
        const bool may_be_copies = !file_.objects.empty() && runs.size() > 1;
        if (may_be_copies) owners_.resize(file_.faces.vertices.size(), no_part);
        for (const ObjRun& run : runs) {
            const std::uint32_t part = may_be_copies ? part_for(run) : first_of_name_;
            if (part == parts_.size()) parts_.push_back({{name, nullptr, run.start->source}});
            for (std::uint32_t face = run.start->first_face; face < run.end_face; ++face)
                parts_[part].faces.push_back(face);
        }
    }

    std::vector<ObjPart> take() { return std::move(parts_); }

private:
    static constexpr std::uint32_t no_part = 0xffffffff;

    /// The earlier part of this name that has one of the run's vertices, or the next new one. A part has the
    /// vertices that it uses, and those between its `o` and its first face.
    std::uint32_t part_for(const ObjRun& run) {
        const FaceList& faces = file_.faces;
        const std::span<const std::uint32_t> corners(
            faces.corners.data() + faces.starts[run.start->first_face],
            faces.corners.data() + faces.starts[run.end_face]);
        const auto shared = std::find_if(corners.begin(), corners.end(), [&](std::uint32_t vertex) {
            return owners_[vertex] != no_part && owners_[vertex] >= first_of_name_;
        });
        const std::uint32_t part =
            shared == corners.end() ? static_cast<std::uint32_t>(parts_.size()) : owners_[*shared];
        for (const std::uint32_t vertex : corners) owners_[vertex] = part;
        std::fill(owners_.begin() + run.start->first_vertex, owners_.begin() + run.start->end_vertex, part);
        return part;
    }

    const ObjFile& file_;
    std::vector<ObjPart> parts_;
    std::uint32_t first_of_name_ = 0;
    std::vector<std::uint32_t> owners_;  ///< Of each vertex, the last part to have it.
};

}  // namespace

std::vector<ObjPart> named_parts(const ObjFile& file, const std::string& stem) {
    std::vector<std::pair<const std::string*, std::vector<ObjRun>>> names;
    std::unordered_map<std::string_view, std::size_t> places;
    const auto add_run = [&](const ObjName& start, std::uint32_t end) {
        if (start.first_face == end) return;
        const std::string& name = start.name.empty() ? stem : start.name;
        const auto [place, is_new] = places.try_emplace(name, names.size());
        if (is_new) names.emplace_back().first = &name;
        names[place->second].second.push_back({&start, end});
    };
    const ObjName unnamed{{}, 0, source_of_face(file, 0)};
    const ObjName* start = &unnamed;
    for (const ObjName& next : file.objects.empty() ? file.groups : file.objects) {
        add_run(*start, next.first_face);
        start = &next;
    }
    add_run(*start, file.faces.size());

    ObjPartMaker maker(file);
    UniqueIds ids;
    for (const auto& [name, runs] : names) {
        maker.add(*name, runs);
        ids.reserve(*name);
    }
    std::vector<ObjPart> parts = maker.take();
    sort_by_first_face(parts);
    for (ObjPart& part : parts) {
        Object& identity = part.identity;
        const std::string name = std::exchange(identity.id, ids.take(identity.id));
        if (name != identity.id) identity.labels = std::make_shared<const Labels>(Labels{name});
    }
    return parts;
}

std::vector<ObjPart> split_parts(const ObjFile& file, const std::vector<ObjPart>& parts, FaceParts& faces) {
    UniqueIds ids;
    std::vector<std::vector<ObjPart>> namesakes;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const ObjPart& part : parts) {
        const std::string& name = part.identity.labels ? part.identity.labels->name : part.identity.id;
        const auto [place, is_new] = places.try_emplace(name, namesakes.size());
        if (is_new) namesakes.emplace_back();
        ids.reserve(name);
        for (FaceNumbers& piece : faces.pieces_of(part.faces))
            namesakes[place->second].push_back({part.identity, std::move(piece), part.is_static});
    }
    std::vector<ObjPart> all;
    for (std::vector<ObjPart>& pieces : namesakes) {
        const auto labels = std::make_shared<const Labels>(Labels{pieces.front().identity.id});
        sort_by_first_face(pieces);
        for (ObjPart& piece : pieces) {
            if (pieces.size() > 1)
                piece.identity = {ids.take_piece(labels->name), labels,
                                  source_of_face(file, piece.faces.front())};
            all.push_back(std::move(piece));
        }
    }
    return all;
}

}  // namespace plumb
