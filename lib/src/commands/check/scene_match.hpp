#pragma once

#include "base/function_ref.hpp"
#include "commands/check/known_entries.hpp"
#include "commands/check/scene_facts.hpp"

namespace plumb {

/// Which release wrote a baseline. Any other than this one may have named, measured or divided things
/// otherwise.
enum class WrittenBy : std::uint8_t { first_release, another_release, this_release };

struct SceneMatches {
    std::vector<bool> is_known;  ///< For each finding.
    std::vector<BaselineEntry*>
        met_elsewhere;  ///< Entries that were met through an instance, and not marked.
};

/// Matches one scene's findings with the entries about it, the surest matches first, and marks those entries.
/// `entries_about` is given the real path of a file that the scene instances.
SceneMatches match_scene(std::span<const Finding> findings, const SceneFacts& facts, const KnownEntries& own,
                         FunctionRef<const KnownEntries&(const std::string&)> entries_about,
                         WrittenBy written_by);

}  // namespace plumb
