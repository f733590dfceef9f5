#pragma once

#include <optional>
#include <plumb/scene.hpp>

#include "geometry/frame.hpp"

namespace plumb::pascal {

/// A run of cabinets, which draws what its modules share, or one module. Its front is toward +Z.
struct CabinetPart {
    enum class Body : std::uint8_t { run, closed, open_shelves, hood };
    struct Bar {
        Vec2 edge;  ///< The way out of the side that it is on.
        double height, depth;
    };

    Item item;  ///< What stands for it and all its parts, if it stands on a level.
    Body body = Body::run;
    Frame frame;   ///< In its parent's.
    Vec3 size{0};  ///< Of its carcass.
    double board = 0;
    double front = 0;  ///< How far its doors stand out.
    double plinth = 0;
    double toe_kick = 0;
    double worktop = 0;  ///< Its thickness.
    double overhang = 0;
    double back_overhang = 0;
    bool is_base = true;  ///< A run's worktop covers the modules of which this holds, if it holds of the run.
    bool has_back_panel = false;
    std::optional<Bar> bar;

    std::optional<std::uint32_t> slot;  ///< Of the scene's item that it is a part of.
    Frame in_item;
    std::vector<std::uint32_t> modules;
};

}  // namespace plumb::pascal
