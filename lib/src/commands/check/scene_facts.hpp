#pragma once

#include <plumb/check.hpp>
#include <string>
#include <unordered_map>
#include <vector>

#include "commands/check/since_first_release.hpp"

namespace plumb {

/// What a baseline needs to know of the objects of a scene's findings, once their world is freed.
class SceneFacts {
public:
    SceneFacts() = default;
    SceneFacts(const World& world, const CheckResult& result);

    /// An instance that an object was taken out of.
    struct Holder {
        std::string id;
        std::string file;  ///< The real path of the one that it is written in; empty for the scene's own.
        bool is_an_alias = false;  ///< No instance, but another id of the object itself.
    };

    /// Boxes in the world: around the subject, or else the fault, and then around each other object that the
    /// fault depends on. The ground is a point at its height. Of a large group there is one box for the rest.
    [[nodiscard]] std::vector<Bounds> places_of(const Finding& finding) const;
    /// Whether its ids may stand for another fault tomorrow: it has no subject, or that has namesakes, which
    /// are numbered in their file's order.
    [[nodiscard]] bool has_a_shifting_id(const Finding& finding) const;
    /// The outermost first.
    [[nodiscard]] const std::vector<Holder>& holders_of(const std::string& id) const {
        return about(id).holders;
    }

    SinceFirstRelease changes;

private:
    struct ObjectFacts {
        Bounds drawn;  ///< Empty if it has no such shape, as may the next be.
        Bounds collider;
        std::optional<double> ground;
        bool has_namesakes = false;
        std::vector<Holder> holders;
    };
    void learn(const WorldState& world, const std::string& id);
    void learn_holders_of_the_left_out(const Scene& scene);
    [[nodiscard]] const ObjectFacts& about(const std::string& id) const;

    std::unordered_map<std::string, ObjectFacts> objects_;
};

}  // namespace plumb
