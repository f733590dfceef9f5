#pragma once

#include "rules/context.hpp"
#include "solids/overlap.hpp"

namespace plumb {

enum class Figures : std::uint8_t {
    measured,
    rough,  ///< Of the boxes around meshes. In a pile, each mesh's own way out would take far longer than it
            ///< is worth.
};

/// Fills in the figures, the evidence and the message of a `collision` or a `graze`.
void describe_clash(const CheckContext& context, const PlacedSolid& subject, const PlacedSolid& other,
                    Figures figures, Finding& finding);

/// Its message, which gives the `move` wherever that is not as long as the `depth`.
void word_clash(const CheckContext& context, const PlacedSolid& subject, const PlacedSolid& other,
                Finding& finding);

}  // namespace plumb
