#include "formats/godot/objects.hpp"

#include "base/disjoint_sets.hpp"
#include "formats/mesh_items.hpp"
#include "scene/nodes.hpp"

namespace plumb {
namespace {

/// Metres. Nothing longer than the first is one thing, and only something built of one piece is if it is
/// longer than the second.
constexpr double largest_single_thing = 15;
constexpr double largest_assembled_prop = 4;
/// Parts that are farther apart than this, seen from above, stand side by side.
constexpr double parts_apart = 0.25;

bool stand_side_by_side(std::vector<Bounds> boxes) {
    std::sort(boxes.begin(), boxes.end(), [](const Bounds& a, const Bounds& b) { return a.min.x < b.min.x; });
    DisjointSets things(boxes.size());
    std::size_t count = boxes.size();
    for (std::uint32_t a = 0; a < boxes.size() && count > 1; ++a) {
        const Rect reach = grown(in_plan(boxes[a]), parts_apart);
        for (std::uint32_t b = a + 1; b < boxes.size() && boxes[b].min.x <= reach.max.x; ++b) {
            if (!meet(reach, in_plan(boxes[b])) || things.find(a) == things.find(b)) continue;
            things.unite(a, b);
            --count;
        }
    }
    return count > 1;
}

bool is_a_floor(const Bounds& part, const Bounds& whole) {
    const Vec3 size = size_of(part);
    return std::min(size.x, size.z) > std::max(largest_assembled_prop, size.y) &&
           part.min.y < whole.min.y + size_of(whole).y / 4 + parts_apart;
}

class GodotGrouping {
public:
    explicit GodotGrouping(const GodotTable& table)
        : nodes_(table.nodes), entries_(table.entries), is_a_part_(nodes_.size()) {}

    void run(FunctionRef<void(const GodotObject&)> visit) {
        for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
            if (is_a_part_[index]) continue;
            gather(index, nodes_[index].is_instance ? entries_[index].end : index + 1);
            if (holds_separate_things()) {
                gather(index, index + 1);
                object_.is_opened = true;
            }
            for (const Member& member : members_) is_a_part_[member.index] = true;
            visit(object_);
        }
    }

private:
    struct Member {
        std::uint32_t index;
        std::optional<Frame> frame;  ///< In the object's, if it follows that.
    };

    /// Whether the file that instances `instance`, or one further out, wrote `place`.
    [[nodiscard]] bool is_from_outside(std::uint32_t instance, const GodotPlace& place,
                                       std::uint32_t root_of_its_file) const {
        return root_of_its_file < instance || place.file == entries_[instance].node->declared.file;
    }
    [[nodiscard]] bool is_moved_from_outside(std::uint32_t instance, std::uint32_t index) const {
        return is_from_outside(instance, entries_[index].node->placed, index_of(nodes_[index].owner));
    }

    void gather(std::uint32_t top, std::uint32_t end) {
        object_ = {top, std::move(object_.parts)};
        object_.parts.clear();
        members_.clear();
        way_.clear();
        for (std::uint32_t index = top; index < end;) {
            const Node& node = nodes_[index];
            const GodotEntry& entry = entries_[index];
            // What is added under an instance is an object of its own, and so is what an inherited scene
            // moves.
            if (index != top && (is_from_outside(top, entry.node->declared, entry.declarer) ||
                                 (top == 0 && is_moved_from_outside(top, index)))) {
                index = entry.end;
                continue;
            }
            while (!way_.empty() && NodeId{members_[way_.back()].index} != node.parent) way_.pop_back();
            std::optional<Frame> frame = way_.empty() ? Frame() : members_[way_.back()].frame;
            if (!way_.empty() && frame)
                frame =
                    node.is_top_level ? std::nullopt : std::optional(nested_in(*frame, frame_of(node.local)));
            way_.push_back(members_.size());
            members_.push_back({index, frame});
            if (!node.is_hidden && entry.gap != nullptr) object_.gaps.push_back(index);
            if (!node.is_hidden && node.mesh) {
                object_.parts.push_back({index, frame.value_or(Frame())});
                object_.has_free_parts |= !frame;
            }
            ++index;
        }
        for (GodotObject::Part& part : object_.parts) {
            if (object_.has_free_parts) part.frame = entries_[part.index].world;
        }
    }

    /// It is measured along its own axes, so that turning it changes nothing.
    bool holds_separate_things() {
        const std::uint32_t top = object_.index;
        const auto count_of = [&](const auto& test) {
            return std::count_if(members_.begin() + 1, members_.end(),
                                 [&](const Member& member) { return test(member.index); });
        };
        const auto is_laid_out = [&](std::uint32_t index) {
            const GodotShape* const gap = entries_[index].gap;
            return nodes_[index].is_generated || (gap != nullptr && gap->unchecked == godot_terrain_kind);
        };
        if (count_of(is_laid_out) > 0) return true;
        if (object_.parts.size() < 2) return false;
        const Mat3& axes = entries_[top].world.axes;
        const Frame scale{Vec3(0), object_.has_free_parts
                                       ? Mat3(1)
                                       : Mat3(glm::length(axes[0]), 0, 0, 0, glm::length(axes[1]), 0, 0, 0,
                                              glm::length(axes[2]))};
        std::vector<Bounds> boxes;
        boxes.reserve(object_.parts.size());
        Bounds whole;
        for (const auto& [index, frame] : object_.parts) {
            const auto [known, is_new] = bounds_.try_emplace(nodes_[index].mesh.get());
            if (is_new) known->second = bounds_of(nodes_[index].mesh->geometry);
            whole = merged(whole, boxes.emplace_back(bounds_in(nested_in(scale, frame), known->second)));
        }
        const double length = largest(size_of(whole));
        if (!(length <= largest_single_thing)) return true;
        if (is_a_body(nodes_[top].kind) && nodes_[top].kind != NodeKind::static_body) return false;
        if (length > largest_assembled_prop &&
            (std::any_of(boxes.begin(), boxes.end(),
                         [&](const Bounds& box) { return is_a_floor(box, whole); }) ||
             count_of([&](std::uint32_t index) { return nodes_[index].is_instance; }) > 1 ||
             count_of([&](std::uint32_t index) { return is_moved_from_outside(top, index); }) > 0))
            return true;
        return stand_side_by_side(std::move(boxes));
    }

    std::span<const Node> nodes_;
    std::span<const GodotEntry> entries_;
    std::vector<bool> is_a_part_;
    GodotObject object_;
    std::vector<Member> members_;
    std::vector<std::size_t> way_;  ///< The members over the node at hand.
    std::unordered_map<const Mesh*, Bounds> bounds_;
};

}  // namespace

void for_godot_objects(const GodotTable& table, FunctionRef<void(const GodotObject&)> visit) {
    GodotGrouping(table).run(visit);
}

}  // namespace plumb
