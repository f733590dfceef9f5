#include "report/digest.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/words.hpp"
#include "scene/pascal_tags.hpp"

namespace plumb {
namespace {

/// Up to this many findings that read alike are each shown.
constexpr std::size_t most_ungrouped = 3;

/// The objects that a reader sees named in a finding: the subject, and the other or the first copy.
std::array<std::string_view, 2> objects_named_in(const Finding& finding) {
    std::array<std::string_view, 2> named{finding.subject, finding.other};
    if (finding.rule == Rule::duplicate && finding.ids.size() == 2) named = {finding.ids[0], finding.ids[1]};
    return named;
}

const std::string* name_in(const SceneReport& scene, std::string_view id) {
    const auto found = scene.names.find(std::string(id));
    return found == scene.names.end() ? nullptr : &found->second;
}

/// The same for "Chair (chair-7)" and "Chair (k3Xq)", and for the nameless "chair-7" and "chair-12".
std::uint64_t likeness_of_object(const SceneReport& scene, std::string_view id) {
    if (const std::string* name = name_in(scene, id)) return stable_hash(*name);
    std::string stem(id);
    std::erase_if(stem, [](char letter) { return letter >= '0' && letter <= '9'; });
    return stable_hash(stem);
}

/// Equal for figures that a message gives in the same words.
std::uint64_t likeness_of_figures(const Finding& finding) {
    std::uint64_t hash = finding.exact ? 1 : 2;
    for (const auto& figure :
         {finding.depth, finding.gap, finding.overhang, finding.length, finding.distance, finding.area})
        hash = stable_hash(figure ? spoken_length(*figure) : "", mix_bits(hash));
    return !finding.move ? hash : stable_hash(spoken_length(glm::length(*finding.move)), hash);
}

/// Equal for findings of one rule that differ only in their ids, or are about copies of one shape.
std::uint64_t likeness_of(const SceneReport& scene, const Finding& finding) {
    // A group is listed by its lines, so it is of one file.
    const std::uint64_t file = stable_hash(location_of_fault(finding).path);
    if (finding.shape != 0) return mix_bits(file + finding.shape);
    if (finding.rule == Rule::data && finding.kind.empty()) return stable_hash(finding.message, file);
    std::uint64_t hash = stable_hash(finding.kind, file);
    if (finding.rule == Rule::data) return hash;
    hash = mix_bits(hash + likeness_of_figures(finding)) + finding.ids.size();
    for (const std::string_view id : objects_named_in(finding))
        hash = mix_bits(hash + likeness_of_object(scene, id));
    return hash;
}

/// Equal for one fault on copied storeys: by its size and its place in the plan or, if that is only a guess,
/// its objects' names in either order.
std::uint64_t storey_likeness_of(const SceneReport& scene, const Finding& finding) {
    const bool has_a_place = finding.exact && finding.point;
    const Vec3 place = has_a_place ? finding.point.value_or(Vec3(0)) : Vec3(0);
    // The drop out of a door grows with each storey.
    const double size = finding.rule == Rule::door_drop ? 0 : size_of_fault(finding);
    std::uint64_t hash = 1;
    for (const std::string_view id : objects_named_in(finding)) {
        if (const std::string* name = has_a_place ? nullptr : name_in(scene, id)) hash += stable_hash(*name);
    }
    for (const double figure : {size, place.x, place.z})
        hash = mix_bits(hash + std::hash<double>()(std::round(figure * 1000 + 0.01)));
    return hash;
}

/// For each finding, a number that it shares with those that are always one entry with it; 0 if there are
/// none.
std::vector<std::uint64_t> families_of(std::span<const SceneFinding> section) {
    constexpr std::size_t least_storeys = 3;
    std::map<const SceneReport*, std::set<std::string_view>> levels_of_scene;
    for (const SceneFinding& each : section) levels_of_scene[each.scene].insert(each.finding->level);
    std::vector<std::uint64_t> families(section.size());
    std::map<std::pair<const SceneReport*, std::uint64_t>, std::set<std::string_view>> levels;
    for (std::size_t i = 0; i < section.size(); ++i) {
        const auto& [scene, finding, more_places] = section[i];
        if (levels_of_scene[scene].size() < least_storeys || finding->rule == Rule::data) continue;
        families[i] = storey_likeness_of(*scene, *finding);
        levels[{scene, families[i]}].insert(finding->level);
    }
    for (std::size_t i = 0; i < section.size(); ++i) {
        if (families[i] != 0 && levels[{section[i].scene, families[i]}].size() < least_storeys)
            families[i] = 0;
        if (is_about_an_orphan(*section[i].finding)) families[i] = 1;
    }
    return families;
}

/// `section` is in the order of its scenes.
std::vector<DigestEntry> group_repeats(std::span<const SceneFinding> section) {
    const std::vector<std::uint64_t> families = families_of(section);
    std::vector<DigestEntry> groups;
    std::vector<bool> has_a_family;
    std::unordered_map<std::uint64_t, std::size_t> group_of;
    std::unordered_map<std::uint64_t, std::uint64_t> likeness_of_family;
    for (std::size_t index = 0; index < section.size(); ++index) {
        const SceneFinding& next = section[index];
        if (!groups.empty() && groups.back().shown.scene != next.scene) {
            group_of = {};
            likeness_of_family = {};
        }
        std::uint64_t likeness = likeness_of(*next.scene, *next.finding);
        if (families[index] != 0)
            likeness = likeness_of_family.try_emplace(families[index], likeness).first->second;
        const auto [found, is_new] = group_of.try_emplace(likeness, groups.size());
        if (is_new) groups.push_back({next, {}});
        if (!is_new) groups[found->second].repeats.push_back(next);
        has_a_family.resize(groups.size());
        if (families[index] != 0) has_a_family[found->second] = true;
    }
    std::vector<DigestEntry> entries;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        DigestEntry& group = groups[index];
        std::vector<SceneFinding> apart;
        if (group.repeats.size() < most_ungrouped && !has_a_family[index]) apart.swap(group.repeats);
        entries.push_back(std::move(group));
        for (const SceneFinding& each : apart) entries.push_back({each, {}});
    }
    return entries;
}

bool is_larger_fault(const DigestEntry& a, const DigestEntry& b) {
    const auto order = [](const DigestEntry& entry) {
        const Finding* finding = entry.shown.finding;
        return std::tuple(-size_of_fault(*finding), entry.shown.scene, location_of_fault(*finding).line,
                          finding);
    };
    return order(a) < order(b);
}

}  // namespace

bool is_about_an_orphan(const Finding& finding) {
    return finding.rule == Rule::data && finding.kind.starts_with(pascal::orphan_cause);
}

std::string_view name_of_orphan(const Finding& finding) {
    const std::string_view name = std::string_view(finding.kind).substr(pascal::orphan_cause.size());
    return name.empty() ? finding.subject : name;
}

Digest digest_of(std::span<const SceneFinding> faults, Severity least, std::size_t most_per_rule) {
    std::vector<SceneFinding> listed;
    std::copy_if(faults.begin(), faults.end(), std::back_inserter(listed),
                 [&](const SceneFinding& fault) { return fault.finding->severity >= least; });
    listed = worst_first(std::move(listed));
    std::stable_sort(listed.begin(), listed.end(),
                     [](const SceneFinding& a, const SceneFinding& b) { return a.scene < b.scene; });
    std::map<std::pair<Severity, Rule>, std::vector<SceneFinding>> sections;
    for (const SceneFinding& fault : listed)
        sections[{fault.finding->severity, fault.finding->rule}].push_back(fault);

    Digest digest;
    for (const auto& [heading, section] : sections) {
        std::vector<DigestEntry> entries = group_repeats(section);
        const auto cut = entries.begin() + static_cast<long>(std::min(entries.size(), most_per_rule));
        std::partial_sort(entries.begin(), cut, entries.end(), is_larger_fault);
        for (auto rest = cut; rest != entries.end(); ++rest) {
            digest.overflow[heading.second] += 1 + rest->repeats.size();
        }
        std::move(entries.begin(), cut, std::back_inserter(digest.entries));
    }
    std::stable_sort(digest.entries.begin(), digest.entries.end(), [](const auto& a, const auto& b) {
        return std::pair(b.shown.finding->severity, a.shown.scene) <
               std::pair(a.shown.finding->severity, b.shown.scene);
    });
    return digest;
}

}  // namespace plumb
