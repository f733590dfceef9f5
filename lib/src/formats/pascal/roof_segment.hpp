#pragma once

#include <array>
#include <optional>

#include "formats/pascal/polytope.hpp"

namespace plumb::pascal {

/// One roof shape over a rectangle around its origin. Its ridge runs along X, and a shed falls toward +Z.
struct RoofSegment {
    enum class Form : std::uint8_t { gable, hip, shed, flat, gambrel, mansard, dutch };

    Form form = Form::gable;
    Frame frame;  ///< In its roof's.
    Vec2 size{8, 6};
    double wall_height = 0.5;
    double slope = 0;  ///< Rise over run, of the slope that starts at the eaves.
    double wall_thickness = 0.1;
    double deck_thickness = 0.1;
    double overhang = 0.3;  ///< Along the slope.
    double shingle_thickness = 0.05;
    /// Where a gambrel, mansard or Dutch roof changes its slope, as shares of its plan and of its rise.
    double break_width = 0.5;
    double break_height = 1;
    double waist_length = 0.98;  ///< Of a Dutch roof's upper gable, as a share of what the hips leave.
    double rake = 0.48;          ///< How far that gable's roof juts out.
    std::array<std::optional<double>, 2> end_panels;  ///< The X of those that close a shed's two ends.
    ConvexSpace trim;                                 ///< All of it is cut to this.

    /// The run of the slope that starts at the eaves.
    [[nodiscard]] double run() const;
};

/// Its walls, deck and shingles, in its own frame.
std::vector<Polytope> roof_pieces(const RoofSegment& segment);
/// The attic that it encloses, and some way under it, in its own frame. A shed has none.
std::vector<ConvexSpace> roof_attic(const RoofSegment& segment);

}  // namespace plumb::pascal
