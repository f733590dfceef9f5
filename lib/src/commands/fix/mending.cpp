#include "commands/fix/mending.hpp"

#include <unordered_map>
#include <unordered_set>

#include "formats/load.hpp"
#include "formats/mesh_cache.hpp"
#include "report/paths.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

/// Fixes nearer to each other than this wait for one another.
constexpr double room_between_fixes = 0.02;

/// The most of `open` that share no object and no space, and that all delete or all do not.
std::vector<const Proposal*> round_from(const CheckedDraft& checked, std::span<const Proposal* const> open) {
    const bool deletes =
        std::any_of(open.begin(), open.end(), [](const Proposal* one) { return one->deletes(); });
    std::vector<const Proposal*> round;
    BoxTree taken;
    std::set<std::array<std::uint32_t, 3>> edited;
    const auto place_of_change = [](const Change& change) {
        return std::array{change.source.file, change.source.line, change.source.column};
    };
    std::unordered_set<std::string_view> named;
    for (const Proposal* proposal : open) {
        const Finding& finding = checked.report.result.findings[proposal->finding];
        const bool is_apart =
            is_empty(proposal->reach) ||
            taken.query(grown(proposal->reach, room_between_fixes), [](BoxTree::Id) { return false; });
        if (proposal->deletes() != deletes || !is_apart || named.contains(finding.other) ||
            std::any_of(proposal->changes.begin(), proposal->changes.end(),
                        [&](const Change& change) { return edited.contains(place_of_change(change)); }))
            continue;
        for (const Change& change : proposal->changes) edited.insert(place_of_change(change));
        named.insert(finding.moved.begin(), finding.moved.end());
        taken.set(static_cast<BoxTree::Id>(round.size()), proposal->reach);
        round.push_back(proposal);
    }
    return round;
}

/// What a round did to one scene's findings.
class Aftermath {
public:
    Aftermath(const CheckedDraft& before, const CheckedDraft& after, bool deletes)
        : before_(before), key_(deletes ? &FindingKeys::across_deletions : &FindingKeys::across_moves) {
        std::unordered_multimap<std::uint64_t, std::size_t> old;
        for (std::size_t index = 0; index < before.keys.size(); ++index)
            old.emplace(before.keys[index].*key_, index);
        for (std::size_t index = 0; index < after.keys.size(); ++index) {
            const Finding& finding = after.report.result.findings[index];
            const auto was = old.find(after.keys[index].*key_);
            left_.insert(after.keys[index].*key_);
            const bool is_new = was == old.end() ||
                                (before.is_known[was->second] && !after.is_known[index]) ||
                                finding.severity > before.report.result.findings[was->second].severity;
            if (is_new && finding.rule != Rule::truncated) new_.push_back(&finding);
            if (was != old.end()) old.erase(was);
        }
        for (std::size_t body = 0; !deletes && body < std::min(before.slabs.size(), after.slabs.size());
             ++body) {
            if (before.slabs[body] != after.slabs[body]) lifted_.insert(static_cast<BodyId>(body));
        }
    }

    [[nodiscard]] bool has_harm() const { return !new_.empty() || !lifted_.empty(); }
    [[nodiscard]] bool has_left(const Proposal& proposal) const {
        return left_.contains(before_.keys[proposal.finding].*key_);
    }
    [[nodiscard]] bool shows_harm_by(const Proposal& proposal) const {
        const std::vector<std::string>& moved = before_.report.result.findings[proposal.finding].moved;
        const auto is_at_it = [&](const Finding* finding) {
            const Vec3 point = finding->point.value_or(Vec3(infinity));
            return meet(grown(proposal.reach, room_between_fixes),
                        finding->region.value_or(Bounds{point, point})) ||
                   std::find_first_of(finding->ids.begin(), finding->ids.end(), moved.begin(), moved.end()) !=
                       finding->ids.end();
        };
        return std::any_of(new_.begin(), new_.end(), is_at_it) ||
               std::any_of(proposal.bodies.begin(), proposal.bodies.end(),
                           [&](BodyId body) { return lifted_.contains(body); });
    }

private:
    const CheckedDraft& before_;
    std::uint64_t FindingKeys::*key_;
    std::unordered_set<std::uint64_t> left_;
    std::vector<const Finding*> new_;
    std::set<BodyId> lifted_;
};

}  // namespace

Mending::Mending(std::vector<FixedScene> scenes, Baseline* baseline, bool wants_unsafe)
    : outcomes(scenes.size()),
      scenes_(std::move(scenes)),
      shared_{make_mesh_cache(), &shapes_, baseline, wants_unsafe},
      is_settled_(scenes_.size()) {}

void Mending::check_all() {
    std::mutex mutex;
    parallel_for(scenes_.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
        const FixedScene& scene = scenes_[index];
        Outcome& outcome = outcomes[index];
        Timings own_timings;
        std::optional<DraftFile> own;
        try {
            own.emplace(scene.path);
            outcome.checked = check_draft(scene, &*own, shared_, own_timings);
            if (scenes_.size() > 1) outcome.checked.world.reset();
        } catch (const Error& error) {
            outcome.is_a_scene = dynamic_cast<const NotAScene*>(&error) == nullptr;
            outcome.checked.report = {
                scene.path, {}, error.path().empty() ? Error(scene.path, 0, 0, error.cause()) : error};
        }
        const std::lock_guard lock(mutex);
        if (own && outcome.checked.format != SourceFormat::none)
            drafts.try_emplace(scene.real_path, std::move(*own));
        timings.load_seconds += own_timings.load_seconds;
        timings.build_seconds += own_timings.build_seconds;
        timings.query_seconds += own_timings.query_seconds;
    });
}

void Mending::run() {
    check_all();
    for (auto next = is_settled_.begin(); next != is_settled_.end();
         next = std::find(is_settled_.begin(), is_settled_.end(), false))
        *next = !mend_once(static_cast<std::size_t>(next - is_settled_.begin()));
}

bool Mending::mend_once(std::size_t scene) {
    Round open;
    for (const Proposal& proposal : outcomes[scene].checked.proposals) open.push_back(&proposal);
    std::size_t most = open.size();
    while (!open.empty()) {
        Round round = round_from(outcomes[scene].checked, open);
        round.resize(std::min(round.size(), most));
        std::optional<Round> blamed = attempt(scene, round);
        if (!blamed) return true;
        if (round.size() == 1) blamed = round;
        // Where none is plainly to blame, half of them are tried.
        most = blamed->empty() ? round.size() / 2 : open.size();
        const std::set<const Proposal*> dropped(blamed->begin(), blamed->end());
        std::erase_if(open, [&](const Proposal* proposal) { return dropped.contains(proposal); });
    }
    return false;
}

/// Returns those that cannot be written.
Mending::Round Mending::edit(const CheckedDraft& checked, const Round& round, Drafts& edited) {
    const auto apply = [&](std::span<const Proposal* const> proposals) {
        std::map<std::string, std::vector<Change>> by_file;
        for (const Proposal* proposal : proposals) {
            for (const Change& change : proposal->changes)
                by_file[checked.files[change.source.file]].push_back(change);
        }
        edited.clear();
        try {
            for (auto& [file, changes] : by_file) {
                const DraftFile& draft =
                    drafts.try_emplace(file, file_of({.path = file}, checked.report.path)).first->second;
                edited.try_emplace(file, draft).first->second.apply(checked.format, std::move(changes));
            }
        } catch (const Error&) {
            return false;
        }
        return true;
    };
    if (apply(round)) return {};
    Round unwritable;
    for (const Proposal* const& proposal : round) {
        if (!apply({&proposal, 1})) unwritable.push_back(proposal);
    }
    edited.clear();
    return unwritable;
}

std::optional<Mending::Round> Mending::attempt(std::size_t scene, const Round& round) {
    const CheckedDraft& before = outcomes[scene].checked;
    Drafts edited;
    if (Round unwritable = edit(before, round, edited); edited.empty()) return unwritable;
    const auto draft_of = [&](const std::string& file) {
        const auto found = edited.find(file);
        return found != edited.end() ? &found->second : &drafts.at(file);
    };

    // The cache holds instanced scenes as they were, so an edit of one needs a new cache.
    const auto instances_an_edited = [&](const Outcome& outcome) {
        const std::vector<std::string>& files = outcome.checked.files;
        return !files.empty() && std::any_of(files.begin() + 1, files.end(),
                                             [&](const std::string& file) { return edited.contains(file); });
    };
    DraftChecking shared = shared_;
    if (std::any_of(outcomes.begin(), outcomes.end(), instances_an_edited)) {
        shared.meshes = make_mesh_cache();
        for (const auto& [file, draft] : drafts) shared.meshes->drafts[file] = draft_of(file)->bytes();
    }

    std::map<std::size_t, CheckedDraft> fresh;
    for (std::size_t step = 0; step < scenes_.size(); ++step) {
        const std::size_t index = (scene + step) % scenes_.size();
        const FixedScene& reader = scenes_[index];
        if (!edited.contains(reader.real_path) && !instances_an_edited(outcomes[index])) continue;
        try {
            const DraftFile* const own =
                drafts.contains(reader.real_path) ? draft_of(reader.real_path) : nullptr;
            fresh[index] = check_draft(reader, own, shared, timings);
        } catch (const Error&) {
            if (!outcomes[index].checked.report.error) return Round();
            continue;
        }
        if (scenes_.size() > 1) fresh[index].world.reset();
        const Aftermath aftermath(outcomes[index].checked, fresh[index], round[0]->deletes());
        Round blamed;
        std::copy_if(round.begin(), round.end(), std::back_inserter(blamed), [&](const Proposal* proposal) {
            return index == scene && (aftermath.has_left(*proposal) || aftermath.shows_harm_by(*proposal));
        });
        if (!blamed.empty() || aftermath.has_harm()) return blamed;
    }

    for (const Proposal* proposal : round) {
        const Source& source = proposal->changes[0].source;
        made.push_back(
            fmt::format("{}:{}: fixed[{}] {}", drafts.at(before.files[source.file]).path(), source.line,
                        name_of(before.report.result.findings[proposal->finding].rule), proposal->told));
    }
    for (auto& [file, draft] : edited) drafts.insert_or_assign(file, std::move(draft));
    for (auto& [index, checked] : fresh) {
        outcomes[index].checked = std::move(checked);
        is_settled_[index] = false;
    }
    shared_ = shared;
    shapes_.sweep();
    return std::nullopt;
}

}  // namespace plumb
