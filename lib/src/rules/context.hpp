#pragma once

#include <atomic>
#include <mutex>
#include <plumb/check.hpp>
#include <typeindex>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "rules/table.hpp"
#include "scene/allow.hpp"
#include "world/queries/nearby.hpp"
#include "world/queries/objects.hpp"

namespace plumb {

using Findings = std::vector<Finding>;

inline Profile profile_of(const WorldState& world, const CheckSettings& settings) {
    return settings.profile.value_or(authored(world).profile);
}

/// What every rule works with. All but `shared`, `collect`, `add`, `excuse` and `count_as_judged` may be
/// called from any thread.
class CheckContext {
public:
    CheckContext(const World& checked, const CheckSettings& chosen);

    const WorldState& world;
    const CheckSettings& settings;
    const Profile profile;
    const double tolerance;
    const double gap;  ///< The setting, with slack for rounding.

    [[nodiscard]] bool wants(Rule rule) const {
        return row_of(rule).in(profile).function != nullptr && !settings.off.contains(rule);
    }
    [[nodiscard]] bool wants_level(std::uint32_t level) const { return !level_ || *level_ == level; }
    /// Whether an `allow` entry, the scene's or the settings', covers the finding.
    [[nodiscard]] bool is_allowed(Rule rule, std::span<const Selectable> objects) const;

    /// Whether the settings let a finding about `refs` through.
    [[nodiscard]] bool reports(Rule rule, std::span<const Ref> refs) const;
    /// A finding with its severity, ids, level and location, unless the settings leave it out. The first of
    /// `refs` is its subject.
    [[nodiscard]] std::optional<Finding> begin(Rule rule, std::span<const Ref> refs) const;
    [[nodiscard]] std::optional<Finding> begin(Rule rule, std::initializer_list<Ref> refs) const {
        return begin(rule, {refs.begin(), refs.size()});
    }
    void blame(const Ref& subject, Finding& finding) const;
    [[nodiscard]] Severity severity_of(Rule rule, Severity usual) const;
    [[nodiscard]] Location location_of(const Source& source, std::string_view id,
                                       NodeId node = NodeId::none) const;
    [[nodiscard]] std::string label(const Ref& ref) const { return label_of(world, ref); }

    /// An analysis that several rules need, made from this context by the first that asks.
    template <class Analysis>
    const Analysis& shared() {
        std::shared_ptr<const void>& made = analyses_[typeid(Analysis)];
        if (!made) made = std::make_shared<const Analysis>(*this);
        return *static_cast<const Analysis*>(made.get());
    }

    /// Calls `work(index, findings)` for each index under `count`, on all threads, until there are too many
    /// findings.
    template <class Work>
    void collect(std::size_t count, const Work& work) {
        constexpr std::size_t wave = 32'768;
        for (std::size_t first = 0; first < count && !has_too_many_findings(); first += wave) {
            const std::size_t size = std::min(wave, count - first);
            // Small scenes are not worth a thread; in others, a few heavy meshes should still be shared out.
            const std::size_t grain =
                has_heavy_meshes(world) ? std::clamp<std::size_t>(size / 16, 8, 512) : 512;
            add(parallel_collect<Finding>(
                size, grain, [&](std::size_t index, Findings& findings) { work(first + index, findings); }));
        }
    }
    /// The same, over the bodies of one role.
    template <class Work>
    void collect(Role role, const Work& work) {
        collect(body_count(world), [&](std::size_t body, Findings& findings) {
            if (role_of(world, static_cast<BodyId>(body)) == role) work(static_cast<BodyId>(body), findings);
        });
    }
    void add(Findings findings);
    /// Counts an object that was taken as meant.
    void excuse(Excuse reason, BodyId body) {
        if (wants_level(level_of(world, body))) excused_.emplace_back(body, reason);
    }
    /// Counts an item whose place or collider was judged; `no_body` is passed over.
    void count_as_judged(BodyId item) {
        is_judged_.resize(body_count(world));
        if (item != no_body && wants_level(level_of(world, item))) is_judged_[item] = true;
    }
    [[nodiscard]] std::size_t judged() const;
    /// Notes that the search from `subject` for findings of `rule` stopped at its limit.
    void truncate(Rule rule, const Ref& subject) const;
    [[nodiscard]] const std::map<Rule, std::set<Ref>>& cut_searches() const { return cut_searches_; }
    [[nodiscard]] bool has_too_many_findings() const { return found_ > limits::findings; }

    CheckResult finish();

private:
    std::optional<std::uint32_t> level_;
    std::map<std::type_index, std::shared_ptr<const void>> analyses_;
    std::vector<Findings> batches_;
    std::size_t found_ = 0;
    std::vector<bool> is_judged_;
    std::vector<std::pair<BodyId, Excuse>> excused_;
    mutable std::vector<std::atomic<bool>> allow_used_;
    AllowIndex settings_allow_;
    AllowIndex scene_allow_;
    mutable std::mutex cutting_;
    mutable std::map<Rule, std::set<Ref>> cut_searches_;
};

}  // namespace plumb
