#include "report/digest.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <unordered_map>

#include "base/hash.hpp"
#include "report/wording.hpp"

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

/// `section` is in the order of its scenes.
std::vector<DigestEntry> group_repeats(std::span<const SceneFinding> section) {
    std::vector<DigestEntry> groups;
    std::unordered_map<std::uint64_t, std::size_t> group_of;
    for (const SceneFinding& next : section) {
        if (!groups.empty() && groups.back().shown.scene != next.scene) group_of = {};
        const auto [found, is_new] = group_of.try_emplace(likeness_of(*next.finding), groups.size());
        if (is_new) groups.push_back({next, {}});
        if (!is_new) groups[found->second].repeats.push_back(next.finding);
    }
    std::vector<DigestEntry> entries;
    for (DigestEntry& group : groups) {
        std::vector<const Finding*> apart;
        if (group.repeats.size() < most_ungrouped) apart.swap(group.repeats);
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
