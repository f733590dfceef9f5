#include "report/faults.hpp"

#include <algorithm>
#include <filesystem>
#include <span>
#include <tuple>
#include <utility>

#include "base/hash.hpp"
#include "base/words.hpp"
#include "formats/mesh_cache.hpp"

namespace plumb {
namespace {

/// A finding about a node, with the real path of the file that the node is written in.
struct Sighting {
    std::string_view file;
    SceneFinding* seen = nullptr;

    [[nodiscard]] const Finding& finding() const { return *seen->finding; }
    [[nodiscard]] auto node() const {
        return std::tie(file, finding().subject_location.node, finding().rule, finding().severity);
    }
    [[nodiscard]] auto place() const { return std::tie(seen->scene, finding().subject); }
};

std::vector<std::string> real_paths_of_scenes(const Report& report) {
    std::vector<std::string> paths;
    paths.reserve(report.scenes.size());
    for (const SceneReport& scene : report.scenes) paths.push_back(real_path_of(scene.path));
    return paths;
}

/// Equal for findings about the same objects of two copies of a file.
std::uint64_t likeness_within_file(const Finding& finding) {
    const std::string_view prefix = instance_prefix_of(finding);
    std::uint64_t hash = stable_hash(finding.kind);
    for (const std::string_view id : finding.ids)
        hash += mix_bits(stable_hash(id.substr(id.starts_with(prefix) ? prefix.size() : 0)));
    return hash;
}

/// Counts `repeat`, and those that were counted with it, with `fault`, and nulls it.
void count_with(SceneFinding& fault, SceneFinding& repeat, Repeats& repeats) {
    fault.more_places += 1 + repeat.more_places;
    std::vector<SceneFinding>& all = repeats[fault.finding];
    all.push_back({repeat.scene, repeat.finding});
    if (const auto own = repeats.extract(repeat.finding))
        all.insert(all.end(), own.mapped().begin(), own.mapped().end());
    repeat.finding = nullptr;
}

/// Counts each finding of one place with a different one of `faults`, the like ones first. The rest are
/// faults of their own.
void merge_place(std::span<const Sighting> place, std::vector<SceneFinding*>& faults, Repeats& repeats) {
    std::multimap<std::uint64_t, SceneFinding*> unclaimed;
    for (SceneFinding* fault : faults) unclaimed.emplace(likeness_within_file(*fault->finding), fault);
    for (const bool must_be_alike : {true, false}) {
        for (const Sighting& each : place) {
            if (each.seen->finding == nullptr) continue;
            const auto match =
                must_be_alike ? unclaimed.find(likeness_within_file(each.finding())) : unclaimed.begin();
            if (match != unclaimed.end()) {
                count_with(*match->second, *each.seen, repeats);
                unclaimed.erase(match);
            } else if (!must_be_alike) {
                faults.push_back(each.seen);
            }
        }
    }
}

/// `sightings` are of one node, by place.
void merge_sightings(std::span<const Sighting> sightings, Repeats& repeats) {
    std::vector<std::span<const Sighting>> places;
    for (auto first = sightings.begin(); first != sightings.end();) {
        const auto last = std::find_if(first, sightings.end(),
                                       [&](const Sighting& each) { return each.place() != first->place(); });
        places.emplace_back(std::exchange(first, last), last);
    }
    const auto preference = [](std::span<const Sighting> place) {
        return std::pair(!place[0].finding().subject_location.path.empty(),
                         -size_of_fault(place[0].finding()));
    };
    std::stable_sort(places.begin(), places.end(),
                     [&](auto a, auto b) { return preference(a) < preference(b); });
    std::vector<SceneFinding*> faults;
    for (const std::span<const Sighting> place : places) merge_place(place, faults, repeats);
}

/// As the cells of a grid are.
bool are_on_one_line(std::span<SceneFinding* const> faults) {
    const Location& first = faults[0]->finding->subject_location;
    return !first.node.empty() && first.pointer.empty() && first.line != 0 &&
           std::all_of(faults.begin(), faults.end(), [&](const SceneFinding* each) {
               const Location& at = each->finding->subject_location;
               return each->scene == faults[0]->scene && at.line == first.line && at.path == first.path;
           });
}

void merge_habits(std::span<SceneFinding> faults, Repeats& repeats) {
    using Likeness = std::tuple<std::string, Rule, Severity, std::uint32_t, std::string_view>;
    std::map<Likeness, std::vector<SceneFinding*>> by_likeness;
    for (SceneFinding& each : faults) {
        const Finding* const own = each.finding;
        if (own == nullptr) continue;
        if (own->rule == Rule::missing_collider && each.scene->result.scene_kind == SceneKind::part) {
            by_likeness[{std::filesystem::path(each.scene->path).parent_path(), own->rule, own->severity, 0,
                         own->message}]
                .push_back(&each);
        } else if (own->shape != 0) {
            by_likeness[{each.scene->path, own->rule, own->severity, own->shape, {}}].push_back(&each);
        }
    }
    for (const auto& [likeness, alike] : by_likeness) {
        if (alike.size() < habit && !are_on_one_line(alike)) continue;
        SceneFinding* const worst =
            *std::max_element(alike.begin(), alike.end(), [](const SceneFinding* a, const SceneFinding* b) {
                return size_of_fault(*a->finding) < size_of_fault(*b->finding);
            });
        for (SceneFinding* const each : alike) {
            if (each != worst) count_with(*worst, *each, repeats);
        }
    }
}

std::vector<SceneFinding> merged_findings(const Report& report, Repeats& repeats) {
    std::vector<SceneFinding> faults = findings_of(report);
    std::vector<std::string> own_files;
    std::vector<Sighting> sightings;
    for (SceneFinding& each : faults) {
        const Location& at = each.finding->subject_location;
        if (at.node.empty()) continue;
        if (own_files.empty()) own_files = real_paths_of_scenes(report);
        sightings.push_back({at.path.empty()
                                 ? own_files[static_cast<std::size_t>(each.scene - report.scenes.data())]
                                 : at.path,
                             &each});
    }
    std::stable_sort(sightings.begin(), sightings.end(), [](const Sighting& a, const Sighting& b) {
        return std::pair(a.node(), a.place()) < std::pair(b.node(), b.place());
    });
    for (auto first = sightings.begin(); first != sightings.end();) {
        const auto last = std::find_if(first, sightings.end(),
                                       [&](const Sighting& each) { return each.node() != first->node(); });
        if (last - first > 1) merge_sightings({first, last}, repeats);
        first = last;
    }
    merge_habits(faults, repeats);
    std::erase_if(faults, [](const SceneFinding& each) { return each.finding == nullptr; });
    return faults;
}

}  // namespace

std::vector<SceneFinding> faults_of(const Report& report) {
    Repeats repeats;
    return merged_findings(report, repeats);
}

Repeats repeats_of(const Report& report) {
    Repeats repeats;
    merged_findings(report, repeats);
    return repeats;
}

void drop_inherited_findings(Report& report) {
    const std::vector<std::string> own_files = real_paths_of_scenes(report);
    std::set<std::tuple<std::string, std::string, Rule, Severity>> reported_at_home;
    for (std::size_t scene = 0; scene < report.scenes.size(); ++scene) {
        for (const Finding& finding : report.scenes[scene].result.findings) {
            const Location& at = finding.subject_location;
            if (judges_make_up(finding.rule) && at.path.empty() && !at.node.empty())
                reported_at_home.emplace(own_files[scene], at.node, finding.rule, finding.severity);
        }
    }
    if (reported_at_home.empty()) return;
    for (SceneReport& scene : report.scenes) {
        std::erase_if(scene.result.findings, [&](const Finding& finding) {
            const Location& at = finding.subject_location;
            return !at.path.empty() &&
                   reported_at_home.contains({at.path, at.node, finding.rule, finding.severity});
        });
    }
}

std::string where_it_shows(const SceneFinding& fault) {
    const std::string more = counted(fault.more_places, "more place");
    if (location_of_fault(*fault.finding).path.empty())
        return fault.more_places == 0 ? "" : fmt::format(" (also in {})", more);
    return fmt::format(" (in {}{})", fault.scene->path, fault.more_places == 0 ? "" : " and " + more);
}

std::string_view instance_prefix_of(const Finding& finding) {
    const std::string_view subject = finding.subject;
    const std::string& node = finding.subject_location.node;
    if (finding.subject_location.path.empty()) return {};
    return subject.ends_with('/' + node) ? subject.substr(0, subject.size() - node.size())
                                         : std::string_view();
}

}  // namespace plumb
