#pragma once

#include "commands/fix/checked_draft.hpp"
#include "world/store/shape_cache.hpp"

namespace plumb {

/// Mends the drafts of a run's scenes. It works in rounds: fixes that are apart from each other are made
/// together, and every scene that reads an edited file is checked afresh. Those to blame for anything new are
/// set aside, and the rest tried again. Each round that stands leaves fewer faults, so the rounds end.
class Mending {
public:
    /// `baseline` may be null.
    Mending(std::vector<FixedScene> scenes, Baseline* baseline, bool wants_unsafe);

    /// Goes on until no fix stands, so that a second run finds nothing to do.
    void run();

    struct Outcome {
        CheckedDraft checked;  ///< The last. A scene that cannot be used has only its report's `error`.
        bool is_a_scene = true;
    };
    std::vector<Outcome> outcomes;  ///< For each scene.
    Drafts drafts;
    std::vector<std::string> made;  ///< "flat.json:14: moved Sofa (sofa) 10 cm toward +X [collision]".
    Timings timings;

private:
    using Round = std::vector<const Proposal*>;

    void check_all();
    /// Whether a round stood.
    bool mend_once(std::size_t scene);
    /// Nothing if it stood, and else those of it that are to blame, as far as that can be told.
    std::optional<Round> attempt(std::size_t scene, const Round& round);
    Round edit(const CheckedDraft& checked, const Round& round, Drafts& edited);

    std::vector<FixedScene> scenes_;
    ShapeCache shapes_;
    DraftChecking shared_;
    std::vector<bool> is_settled_;  ///< By scene: none of its fixes stands, as its files are now.
};

}  // namespace plumb
