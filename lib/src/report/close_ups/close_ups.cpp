#include "report/close_ups/close_ups.hpp"

#include <fmt/format.h>

#include <deque>
#include <unordered_set>

#include "base/json_writer.hpp"
#include "base/output.hpp"
#include "base/words.hpp"
#include "report/close_ups/finding_view.hpp"
#include "report/close_ups/records.hpp"
#include "report/pictures/pictures.hpp"
#include "report/wording.hpp"
#include "rules/analyses/moves.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/nearby.hpp"
#include "world/queries/objects.hpp"

namespace plumb {
namespace {

/// For one close-up: the bytes of what it colours, those of its surroundings and their colliders, and how
/// many things those may be. The nearest are kept.
constexpr std::size_t most_essential_bytes = close_up_budget / 3;
constexpr std::size_t most_surrounding_bytes = close_up_budget / 2;
constexpr std::size_t most_collider_bytes = close_up_budget / 6;
constexpr std::size_t most_surrounding_things = 3000;

/// Metres, as in page/model.js.
constexpr double lifted_from = 0.02;

/// How far from the middle of its focus a close-up shows anything.
double radius_around(const Bounds& focus) {
    const double own = glm::length(size_of(focus)) / 2;
    return own + std::clamp(2.5 * own, 2.5, std::max(8.0, own));
}

class Stage {
public:
    Stage(const WorldState& world, std::vector<std::string>& records)
        : world_(world), records_(records), solids_(world, records) {
        for (const BodyId collider : solid_colliders(world))
            colliders_.set(collider, body_bounds(world, collider));
    }

    [[nodiscard]] std::size_t bytes() const { return solids_.bytes(); }

    CloseUp begin(const Finding& finding, const FindingView& view) {
        const Bounds reach = reach_of(view.focus);
        std::vector<SolidRecords::Part> parts;
        CloseUp close_up;
        std::string text;
        JsonWriter json(text);
        json.begin_object().key("rule").string(name_of(finding.rule));
        const auto add_cast = [&](std::string_view role, std::span<const Ref> things) {
            if (things.empty()) return;
            json.key(role).begin_object().key("name").string(name_for(things)).key("bodies").begin_array();
            for (const Ref& thing : things) {
                const RecordId body = close_up.essentials.emplace_back(solids_.body_of(thing));
                solids_.add_parts(body, visible_solid(world_, thing), reach, view.point, parts);
                json.count(body);
            }
            json.end_array().end_object();
        };
        add_cast("subject", view.subjects);
        add_cast("other", view.others);
        if (view.is_ground_the_other) json.key("other").raw(R"({"name":"The ground","bodies":[]})");
        if (!view.space.empty()) {
            const Solid space = prism_solid(spaces_.emplace_back(view.space));
            const RecordId body = close_up.essentials.emplace_back(solids_.add_body(space));
            solids_.add_parts(body, space, reach, view.point, parts);
            json.key("space").begin_object().key("name").string(view.space_name);
            json.key("bodies").begin_array().count(body).end_array().end_object();
        }
        write_figures(json, finding, view);
        json.end_object();
        // So that no name can end the script element that holds it.
        close_up.view = static_cast<RecordId>(records_.size());
        records_.push_back(replace_all(text, "<", "\\u003c"));
        close_up.is_whole = take_nearest(parts, most_essential_bytes, close_up.essentials);
        return close_up;
    }

    void add_surroundings(const FindingView& view, CloseUp& close_up) {
        const Bounds reach = reach_of(view.focus);
        const Vec3 middle = middle_of(reach);
        const auto distance_to = [&](const Bounds& box) {
            // What is wholly above the focus, such as the next storey, is lifted off.
            return box.min.y > view.focus.max.y + lifted_from
                       ? infinity
                       : glm::distance(middle, glm::clamp(middle, box.min, box.max));
        };
        // A heap of the nearest, whose farthest bounds the search once it is full.
        std::vector<std::pair<double, Ref>> near;
        double limit = size_of(reach).x / 2;
        walk_things(world_, limit, distance_to, [&](const Ref& ref) {
            if (is_walled_in(world_, ref)) return;
            near.emplace_back(distance_to(solid_of(world_, ref).bounds), ref);
            std::push_heap(near.begin(), near.end());
            if (near.size() <= most_surrounding_things) return;
            std::pop_heap(near.begin(), near.end());
            limit = near.back().first;
            near.pop_back();
            close_up.is_whole = false;
        });
        std::vector<SolidRecords::Part> parts;
        for (const auto& [distance, ref] : near) {
            const RecordId body =
                role_of(world_, ref.body) == Role::grid ? solids_.chunk_of(ref) : solids_.body_of(ref);
            solids_.add_parts(body, solid_of(world_, ref), reach, view.point, parts);
        }
        close_up.is_whole &= take_nearest(parts, most_surrounding_bytes, close_up.surroundings);
        add_colliders(view, close_up);
    }

private:
    void add_colliders(const FindingView& view, CloseUp& close_up) {
        const Bounds reach = reach_of(view.focus);
        std::vector<std::pair<double, BodyId>> near;
        colliders_.query(reach, [&](BodyId collider) {
            const Bounds box = body_bounds(world_, collider);
            near.emplace_back(glm::distance(view.point, glm::clamp(view.point, box.min, box.max)), collider);
            return true;
        });
        std::sort(near.begin(), near.end());
        close_up.is_whole &= near.size() <= most_surrounding_things;
        near.resize(std::min(near.size(), most_surrounding_things));
        std::vector<SolidRecords::Part> parts;
        for (const auto& [distance, collider] : near)
            solids_.add_parts(solids_.body_of({collider}), solid_of(world_, {collider}), reach, view.point,
                              parts);
        close_up.is_whole &= take_nearest(parts, most_collider_bytes, close_up.surroundings);
    }

    static Bounds reach_of(const Bounds& focus) {
        return grown(Bounds{middle_of(focus), middle_of(focus)}, radius_around(focus));
    }

    [[nodiscard]] std::string name_for(std::span<const Ref> things) const {
        constexpr std::size_t longest_name = 120;
        return terminal_safe(clipped(label_of(world_, things[0]), longest_name)) +
               (role_of(world_, things[0].body) == Role::collider ? " (collider)" : "") +
               (things.size() > 1 ? " and " + counted(things.size() - 1, "other") : "");
    }

    static void write_figures(JsonWriter& json, const Finding& finding, const FindingView& view) {
        constexpr std::array<std::string_view, 5> intrusions{"", R"(["subject","other"])",
                                                             R"(["subject","space"])", R"(["other","space"])",
                                                             R"(["subject","space","outside"])"};
        json.key("point").raw(point_json(view.point));
        json.key("min").raw(point_json(view.focus.min)).key("max").raw(point_json(view.focus.max));
        json.key("reach").raw(fmt::format("{:.4g}", radius_around(view.focus)));
        if (view.ground) json.key("ground").figure(*view.ground);
        if (view.intrusion != Intrusion::none)
            json.key("intrusion").raw(intrusions.at(static_cast<std::size_t>(view.intrusion)));
        if (finding.move && largest(glm::abs(*finding.move)) >= 1e-4)
            json.key("move")
                .raw(point_json(*finding.move))
                .key("moveText")
                .string(spoken_move(*finding.move));
        const auto write_ruler = [&](std::string_view name, const Ruler& ruler) {
            json.key(name).begin_object().key("from").raw(point_json(ruler.from));
            json.key("to").raw(point_json(ruler.to)).key("text").string(ruler.text).end_object();
        };
        if (view.ruler) write_ruler("ruler", *view.ruler);
        if (view.lengthening) write_ruler("lengthening", *view.lengthening);
        if (view.hole.empty()) return;
        json.key("hole").begin_array();
        for (const Vec3& corner : view.hole) json.raw(point_json(corner));
        json.end_array();
    }

    /// Returns whether all of them were taken.
    bool take_nearest(std::vector<SolidRecords::Part>& parts, std::size_t most_bytes,
                      std::vector<RecordId>& taken) {
        std::stable_sort(parts.begin(), parts.end(),
                         [](const auto& a, const auto& b) { return a.distance < b.distance; });
        std::unordered_set<RecordId> seen;
        std::size_t bytes = 0;
        const auto take = [&](RecordId record) {
            if (seen.insert(record).second) bytes += records_[taken.emplace_back(record)].size();
        };
        for (const SolidRecords::Part& part : parts) {
            if (bytes > most_bytes) return false;
            take(part.body);
            if (part.tile != nullptr) take(solids_.tile_of(part));
        }
        return true;
    }

    const WorldState& world_;
    std::vector<std::string>& records_;
    SolidRecords solids_;
    BoxTree colliders_;
    std::deque<PrismSet> spaces_;
};

}  // namespace

Fingerprint close_up_key(const Finding& finding) {
    return fingerprint_of(finding, point_json(point_of(finding).value_or(Vec3(0))));
}

SceneCloseUps stage_close_ups(const World& world, const CheckSettings& settings,
                              std::span<const Finding* const> findings) {
    SceneCloseUps staged;
    if (findings.empty()) return staged;
    FindingViews views(world.state(), settings);
    Stage stage(world.state(), staged.records);
    std::vector<std::pair<FindingView, CloseUp*>> begun;
    // The page chooses among all its scenes' records. These stops only spare it what could never fit.
    for (const Finding* finding : findings) {
        if (stage.bytes() > close_up_budget) break;
        const auto [entry, is_new] = staged.by_finding.try_emplace(close_up_key(*finding));
        std::optional<FindingView> view = is_new ? views.of(*finding) : std::nullopt;
        if (!view) continue;
        CloseUp& close_up = entry->second.emplace(stage.begin(*finding, *view));
        begun.emplace_back(std::move(*view), &close_up);
    }
    for (const auto& [view, close_up] : begun) {
        if (stage.bytes() > 2 * close_up_budget) {
            close_up->is_whole = false;
        } else {
            stage.add_surroundings(view, *close_up);
        }
    }
    return staged;
}

}  // namespace plumb
