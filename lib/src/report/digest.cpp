#include "report/digest.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>

#include "base/hash.hpp"
#include "report/wording.hpp"
#include "scene/pascal_tags.hpp"

namespace plumb {
namespace {

/// Up to this many findings that read alike are each shown.
constexpr std::size_t most_ungrouped = 3;

/// "Chair (chair-7)" and "Chair (k3Xq)" become the same, as do "chair-7" and "chair-12".
std::string without_id(const std::string& message, const std::string& id) {
    const bool follows_name = message.find("(" + id + ")") != std::string::npos;
    if (follows_name) return replace_all(message, "(" + id + ")", "");
    std::string stem = id;
    std::erase_if(stem, [](char letter) { return letter >= '0' && letter <= '9'; });
    return stem.size() == id.size() ? message : replace_all(message, id, stem);
}

/// Equal for findings that read the same but for their ids, or are about copies of one shape.
std::uint64_t likeness_of(const Finding& finding) {
    if (finding.shape != 0) return mix_bits(finding.shape);
    constexpr std::size_t most_named = 4;
    std::vector<std::string> ids(finding.ids.begin(),
                                 finding.ids.begin() + std::min<long>(std::ssize(finding.ids), most_named));
    if (finding.below) ids.push_back(*finding.below);
    // Longest first, as one id may start another.
    std::sort(ids.begin(), ids.end(), [](const auto& a, const auto& b) { return a.size() > b.size(); });
    std::string pattern = finding.message;
    for (const std::string& id : ids) pattern = without_id(pattern, id);
    return stable_hash(pattern);
}

/// The words of a finding, in any order and without its ids and figures.
std::uint64_t jumbled_words_of(const Finding& finding) {
    constexpr std::size_t most_named = 4;
    std::string words = finding.message;
    for (std::size_t i = 0; i < std::min(finding.ids.size(), most_named); ++i)
        words = replace_all(words, finding.ids[i], "");
    if (finding.below) words = replace_all(words, *finding.below, "");
    std::uint64_t hash = 0;
    for (const char letter : words)
        hash += letter >= '0' && letter <= '9' ? 0 : mix_bits(static_cast<unsigned char>(letter));
    return hash;
}

/// Equal for one fault on copied storeys: by its size and its place in the plan or, if that is only a guess,
/// its words.
std::uint64_t storey_likeness_of(const Finding& finding) {
    const bool has_a_place = finding.exact && finding.point;
    const Vec3 place = has_a_place ? finding.point.value_or(Vec3(0)) : Vec3(0);
    // The drop out of a door grows with each storey.
    const double size = finding.rule == Rule::door_drop ? 0 : size_of_fault(finding);
    std::uint64_t hash = has_a_place ? 1 : jumbled_words_of(finding);
    for (const double figure : {size, place.x, place.z})
        hash = mix_bits(hash + std::hash<double>()(std::round(figure * 1000 + 0.01)));
    return hash;
}

/// For each finding, a number that it shares with those that are always one entry with it; 0 if there are
/// none.
std::vector<std::uint64_t> families_of(std::span<const SceneFinding> section) {
    constexpr std::size_t least_storeys = 3;
    std::map<const SceneReport*, std::set<std::string_view>> levels_of_scene;
    for (const auto& [scene, finding] : section) levels_of_scene[scene].insert(finding->level);
    std::vector<std::uint64_t> families(section.size());
    std::map<std::pair<const SceneReport*, std::uint64_t>, std::set<std::string_view>> levels;
    for (std::size_t i = 0; i < section.size(); ++i) {
        const auto& [scene, finding] = section[i];
        if (levels_of_scene[scene].size() < least_storeys || finding->rule == Rule::data) continue;
        families[i] = storey_likeness_of(*finding);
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
        std::uint64_t likeness = likeness_of(*next.finding);
        if (families[index] != 0)
            likeness = likeness_of_family.try_emplace(families[index], likeness).first->second;
        const auto [found, is_new] = group_of.try_emplace(likeness, groups.size());
        if (is_new) groups.push_back({next, {}});
        if (!is_new) groups[found->second].repeats.push_back(next.finding);
        has_a_family.resize(groups.size());
        if (families[index] != 0) has_a_family[found->second] = true;
    }
    std::vector<DigestEntry> entries;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        DigestEntry& group = groups[index];
        std::vector<const Finding*> apart;
        if (group.repeats.size() < most_ungrouped && !has_a_family[index]) apart.swap(group.repeats);
        const SceneReport* scene = group.shown.scene;
        entries.push_back(std::move(group));
        for (const Finding* finding : apart) entries.push_back({{scene, finding}, {}});
    }
    return entries;
}

bool is_larger_fault(const DigestEntry& a, const DigestEntry& b) {
    const auto order = [](const DigestEntry& entry) {
        const Finding* finding = entry.shown.finding;
        return std::tuple(-size_of_fault(*finding), entry.shown.scene, finding->subject_location.line,
                          finding);
    };
    return order(a) < order(b);
}

}  // namespace

bool is_about_an_orphan(const Finding& finding) {
    return finding.rule == Rule::data && finding.message.find(pascal::orphan_words) != std::string::npos;
}

Digest digest_of(const Report& report, Severity least, std::size_t most_per_rule) {
    std::map<std::pair<Severity, Rule>, std::vector<SceneFinding>> sections;
    for (const SceneReport& scene : report.scenes) {
        for (const Finding* finding : worst_first(scene.result)) {
            if (finding->severity >= least)
                sections[{finding->severity, finding->rule}].push_back({&scene, finding});
        }
    }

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
