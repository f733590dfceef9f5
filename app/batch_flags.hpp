#pragma once

#include <set>

#include "scene_flags.hpp"

namespace plumb::app {

/// The arguments that `check` and `fix` share: which scenes, and how to judge them. It must not move.
struct BatchFlags {
    SceneFlags common;
    LintOptions lint;
    std::set<Rule> selected;
    std::set<Rule> ignored;
    std::string level;
    std::vector<std::string> include;
    std::vector<std::string> exclude;

    /// The paths, then `own`, and then the rest.
    std::vector<Argument> around(const char* path_help, const std::vector<Argument>& own);
    /// Gives `lint` its settings, once the command line is read.
    void settle();
};

}  // namespace plumb::app
