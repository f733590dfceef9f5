#include "formats/pascal/mesh_builder.hpp"
#include "formats/pascal/nodes.hpp"

namespace plumb::pascal {
namespace {

enum class ShelfStyle : std::uint8_t { wall_shelf, bookshelf, open_rack, cubby };
enum class Brackets : std::uint8_t { minimal, industrial, hidden };

/// A shelf unit's boards and frame, standing on its origin with its back toward -Z.
class ShelfUnit {
public:
    /// The editor clamps each size to a range, whatever is stored.
    explicit ShelfUnit(Fields& fields)
        : width_(std::clamp(fields.get("width", 1.2), 0.3, 3.0)),
          depth_(std::clamp(fields.get("depth", 0.3), 0.1, 1.0)),
          board_(std::clamp(fields.get("thickness", 0.04), 0.01, 0.1)),
          height_(std::clamp(fields.get("height", 0.9), 0.05, 2.5)),
          rows_(static_cast<int>(std::clamp(fields.get("rows", 1.0), 1.0, 8.0))),
          columns_(static_cast<int>(std::clamp(fields.get("columns", 1.0), 1.0, 6.0))) {}

    std::shared_ptr<const Mesh> build(ShelfStyle style, Fields& fields) {
        static constexpr std::array<std::string_view, 3> brackets{"minimal", "industrial", "hidden"};
        const bool has_back = fields.get("withBack", false);
        const bool has_bottom = fields.get("withBottom", false);
        switch (style) {
            case ShelfStyle::wall_shelf:
                add_boards(width_, board_);
                add_brackets(static_cast<Brackets>(fields.choice("bracketStyle", brackets).value_or(0)));
                break;
            case ShelfStyle::open_rack:
                add_boards(width_, std::max(0.02, board_ * 0.8));
                add_posts();
                break;
            case ShelfStyle::bookshelf:
                add_case(fields.get("withSides", true), has_back, has_bottom);
                break;
            case ShelfStyle::cubby:
                add_case(true, true, has_bottom);
                break;
        }
        return builder_.finish();
    }

private:
    void add_upright(const Vec2& middle, const Vec2& size, double height) {
        builder_.add_box({at_height(middle - size / 2.0, 0), at_height(middle + size / 2.0, height)});
    }

    void add_boards(double width, double thickness) {
        for (int row = 1; row <= rows_; ++row) {
            const Vec3 middle(0, height_ * row / rows_ + board_ / 2, 0);
            const Vec3 half = Vec3(width, thickness, depth_) / 2.0;
            builder_.add_box({middle - half, middle + half});
        }
    }

    void add_brackets(Brackets brackets) {
        if (brackets == Brackets::hidden) return;
        const Vec2 size = brackets == Brackets::industrial
                              ? Vec2(std::max(0.04, depth_ * 0.2), depth_ * 0.95)
                              : Vec2(std::max(0.02, depth_ * 0.12), depth_ * 0.7);
        for (const double side : {-1.0, 1.0})
            add_upright({side * (width_ / 2 - std::min(0.12, width_ / 6)), 0}, size, height_);
    }

    void add_posts() {
        const double post = std::max(0.025, board_ * 1.5);
        for (const double x : {-1.0, 1.0}) {
            for (const double z : {-1.0, 1.0})
                add_upright({x * (width_ - post) / 2, z * (depth_ - post) / 2}, Vec2(post), height_ + board_);
        }
    }

    void add_case(bool has_sides, bool has_back, bool has_bottom) {
        const double inner = has_sides ? width_ - 2 * board_ : width_;
        const double top = height_ + board_;
        add_boards(inner, board_);
        if (has_bottom) add_upright(Vec2(0), {inner, depth_}, board_);
        if (has_back) add_upright({0, (board_ - depth_) / 2}, {inner, board_}, top);
        for (int column = 1; column < columns_; ++column)
            add_upright({inner * column / columns_ - inner / 2, 0}, {board_, depth_}, top);
        if (!has_sides) return add_posts();
        for (const double side : {-1.0, 1.0})
            add_upright({side * (width_ - board_) / 2, 0}, {board_, depth_}, top);
    }

    double width_, depth_, board_, height_;
    int rows_, columns_;
    MeshBuilder builder_;
};

}  // namespace

Stored read_shelf(const NodeInput& input) {
    static constexpr std::array<std::string_view, 4> styles{"wall-shelf", "bookshelf", "open-rack", "cubby"};
    const auto style = static_cast<ShelfStyle>(input.fields.choice("style", styles).value_or(0));
    Item shelf = posed_item(input, Kind::shelf);
    shelf.mesh = ShelfUnit(input.fields).build(style, input.fields);
    shelf.margin = measured_margin;
    if (style == ShelfStyle::wall_shelf) input.labels.tags.emplace_back(wall_shelf_tag);
    return input.store(NodeType::item, input.draft.scene.items, std::move(shelf));
}

}  // namespace plumb::pascal
