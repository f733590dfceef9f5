#pragma once

#include <plumb/check.hpp>
#include <span>
#include <string>
#include <vector>

#include "report/pictures/pictures.hpp"
#include "report/printer.hpp"

namespace plumb {

/// One level, laid out with its heading, scale bar and legend.
struct PlanPage {
    std::string svg;
    Vec2 size{0};
};

/// A page for each level of `pictures`.
std::vector<PlanPage> lay_out_pages(const ScenePictures& pictures, const CheckResult& result,
                                    const std::string& scene_path);

/// An SVG file with the pages one under another.
void write_svg_plan(Printer& out, std::span<const PlanPage> pages);

}  // namespace plumb
