#pragma once

#include <iosfwd>
#include <optional>
#include <plumb/streams.hpp>

#include "scene_flags.hpp"

namespace plumb::app {

/// What `raycast` and `nearest` share. Its arguments point into it, so it must not move.
class ProbeFlags {
public:
    using Answer = std::function<StreamResult(const World&, std::ostream&)>;

    /// The scene, `own`, and then the shared options.
    std::vector<Argument> around(std::vector<Argument> own);
    /// Opens the scene, answers and ends the process. `plural` is "rays" or "points".
    [[noreturn]] void run(const std::string& plural, const Answer& answer);

    std::string file;
    RayOptions options;
    IndexOptions index;

private:
    void choose_format();
    void choose_axes(const OpenScene& scene, const std::string& plural);

    SceneFlags common_;
    std::optional<RayFormat> format_;
    bool file_axes_ = false;
};

}  // namespace plumb::app
