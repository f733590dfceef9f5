#pragma once

#include <plumb/check.hpp>
#include <span>
#include <unordered_map>

#include "report/pictures/pictures.hpp"

namespace plumb {

/// What the page tells of a scene besides its findings. It outlives the world.
struct SceneSurvey {
    std::vector<Rule> rules;         ///< Those that ran.
    bool is_from_an_editor = false;  ///< So its author cannot set the fields of the native format.

    struct Names {
        std::string label;
        std::string node;  ///< Its path from the scene's root; empty if it has no node.
    };
    std::unordered_map<std::string, Names> names;  ///< By id, for the objects of the listed findings.

    /// JSON, whose types are in page/survey.js: the excused and unchecked objects, and what the player meets.
    std::string exempt;
    std::string play;
};

/// Of the objects that go with a finding's subject, this many are named.
inline constexpr std::size_t most_named_companions = 40;

SceneSurvey survey_of(const World& world, const CheckSettings& settings, const CheckResult& result,
                      std::span<const Finding* const> listed, const ScenePictures& pictures);

}  // namespace plumb
