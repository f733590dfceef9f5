#pragma once

#include "base/large_vector.hpp"
#include "formats/json/fields.hpp"
#include "formats/pascal/draft.hpp"

namespace plumb::pascal {

/// What a node became: the list that holds it, and its place there.
struct Stored {
    NodeType type = NodeType::annotation;
    std::uint32_t slot = 0;
};

/// One node being read.
struct NodeInput {
    Draft& draft;
    Fields& fields;
    NodeId node;
    std::string_view type;
    Labels& labels;  ///< Its name and metadata so far.

    /// Gives the object its id, source and labels, and no level yet.
    void name(Object& object) const;
    void add_flaw(Severity severity, std::string_view fault) const;
    /// Keeps the first problem of the fields of a value within the node as the node's own.
    void adopt_problem(const Fields& inner, std::string_view key) const;
    /// A size that the editor needs to be more than 0.
    [[nodiscard]] double size(std::string_view key, double usual) const;
    [[nodiscard]] double clamped(std::string_view key, double usual, const Interval& range) const;
    [[nodiscard]] bool says(std::string_view key, std::string_view word) const;
    /// For something that shapes or moves geometry in the editor, and that we do not follow.
    void leave_unchecked(std::string_view what) const;

    template <class Type>
    Stored store(NodeType as, std::vector<Type>& list, Type object) const {
        if (fields.problem()) return {NodeType::flawed};
        if constexpr (std::is_base_of_v<Object, Type>) name(object);
        if constexpr (std::is_base_of_v<LevelObject, Type>) object.level = no_level;
        make_room_for_one(list);
        list.push_back(std::move(object));
        return {as, static_cast<std::uint32_t>(list.size() - 1)};
    }
};

/// Reads a node's own fields by its type. If they have a problem it is left in `input.fields`.
Stored read_node(const NodeInput& input);

Stored read_slab(const NodeInput& input);
Stored read_ceiling(const NodeInput& input);
Stored read_wall(const NodeInput& input);
Stored read_opening(const NodeInput& input);
Stored read_zone(const NodeInput& input);
/// The `item` nodes, with the allowances that their padded boxes need.
Stored read_item(const NodeInput& input);
/// The other solids, each as an item.
Stored read_column(const NodeInput& input);
Stored read_shelf(const NodeInput& input);
Stored read_fence(const NodeInput& input);
Stored read_block(const NodeInput& input);
Stored read_spawn(const NodeInput& input);
Stored read_stair(const NodeInput& input);
Stored read_stair_segment(const NodeInput& input);
Stored read_roof(const NodeInput& input);
Stored read_roof_segment(const NodeInput& input);
Stored read_cabinet(const NodeInput& input);
Stored read_duct(const NodeInput& input);
Stored read_elevator(const NodeInput& input);
Stored read_unknown(const NodeInput& input);

/// An item with the node's position, rotation (three angles, or one about Y) and pin.
Item posed_item(const NodeInput& input, Kind kind);
/// A `posed_item` that is structure, and counts from its level's plane whatever is under it.
Item structure_item(const NodeInput& input, Kind kind);
/// The node's position and its turn about Y.
Frame frame_of_node(const NodeInput& input);
/// The curve that the editor draws for a stored offset: no more than a half circle, and straight if nearly
/// so.
double drawn_curve_offset(const Vec2& start, const Vec2& end, double stored);

}  // namespace plumb::pascal
