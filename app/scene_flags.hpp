#pragma once

#include <functional>
#include <plumb/report.hpp>
#include <string>
#include <vector>

#include "command.hpp"

namespace plumb::app {

/// The options that the commands which read scenes share. Its arguments point into it, so it must not move.
class SceneFlags {
public:
    /// The one scene that `open` reads.
    Argument scene();
    Argument tolerance();
    Argument gap();
    Argument clearance();
    Argument scene_kind();
    /// `own`, and then the options that every such command takes.
    std::vector<Argument> after(std::vector<Argument> own);

    /// Adds a change that the command line makes to what the settings file says.
    void adjust(std::function<void(Settings&)> change);
    [[nodiscard]] const std::string& scene_path() const { return path_; }
    [[nodiscard]] SettingsSource settings() const;
    [[nodiscard]] OpenScene open(const IndexOptions& index = {}) const;
    /// Prints the timings if they were asked for, and ends the process.
    [[noreturn]] void finish_with(const Timings& timings, ExitStatus status = ExitStatus::passed) const;

private:
    /// Reads the value now, and later puts it into the settings with `set`.
    template <class Read, class Set>
    Take setting(Read read, Set set);

    std::string path_;
    std::string config_;
    std::vector<std::function<void(Settings&)>> changes_;
    std::vector<Selector> static_items_;
    bool stats_ = false;
};

/// --layers and --exclude-layers.
Argument colliders_option(bool& colliders);
Argument layers_option(Filter& filter);
Argument exclude_layers_option(Filter& filter);

}  // namespace plumb::app
