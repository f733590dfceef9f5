#pragma once

#include <map>
#include <plumb/report.hpp>

#include "commands/check/baseline.hpp"
#include "commands/fix/draft_file.hpp"
#include "rules/fixes/changes.hpp"

namespace plumb {

/// By real path.
using Drafts = std::map<std::string, DraftFile>;

/// What tells a finding from others, before an edit and after it. An id that a reader made up changes with
/// its object's place, so across a move an object is known by where it is in its file. A deletion shifts
/// that.
struct FindingKeys {
    std::uint64_t across_moves = 0;
    std::uint64_t across_deletions = 0;
};

/// The fix of one finding.
struct Proposal {
    std::size_t finding = 0;
    std::vector<Change> changes;
    std::vector<BodyId> bodies;  ///< That it moves.
    Bounds reach;                ///< Around them, before and after.
    std::string told;            ///< "moved Sofa (sofa) 10 cm toward +X".

    [[nodiscard]] bool deletes() const { return changes[0].action == Change::Action::remove; }
};

/// One of the scenes that `fix` was given.
struct FixedScene {
    std::string path;
    std::string real_path;
    std::string settings_path;
    const Settings* settings = nullptr;
};

/// What a check of a scene says, with its files as they are drafted.
struct CheckedDraft {
    SceneReport report;
    SourceFormat format = SourceFormat::none;
    std::vector<std::string> files;  ///< The real paths that sources count in, its own first.
    std::vector<FindingKeys> keys;   ///< For each finding, as is the next.
    std::vector<bool> is_known;      ///< To the baseline.
    std::vector<BodyId> slabs;       ///< By body: the one that carries it.
    std::vector<Proposal> proposals;
    std::unique_ptr<World> world;  ///< Only so that freeing it can be skipped.
};

/// What the checks of one run share.
struct DraftChecking {
    std::shared_ptr<MeshCache> meshes;  ///< Its `drafts` are those of every instanced file.
    ShapeCache* shapes = nullptr;
    Baseline* baseline = nullptr;
    bool wants_unsafe = false;
};

/// Reads the scene from `own`, or from the disk if that is null. Throws `Error` if it cannot be used.
CheckedDraft check_draft(const FixedScene& scene, const DraftFile* own, const DraftChecking& shared,
                         Timings& timings);

}  // namespace plumb
