#include "formats/pascal/models.hpp"
#include "formats/pascal/nodes.hpp"
#include "geometry/tolerances.hpp"
#include "scene/pose.hpp"

namespace plumb::pascal {
namespace {

/// An item's box bounds its model, and is often padded out to this grid.
constexpr double padding_grid = 0.5;
constexpr double usual_margin = 0.1;
constexpr double padded_margin = 0.25;
constexpr double tallest_rug = 0.1;

/// A box that was typed in has its sides on this one; any other was measured from the model.
constexpr double typing_grid = 0.1;

double margin_of_box(const Vec3& size, bool is_on_a_wall) {
    const auto is_on = [](double grid, double side) {
        return std::abs(side - std::round(side / grid) * grid) <= tolerances::same_pose;
    };
    if (is_on(padding_grid, size.x) && is_on(padding_grid, is_on_a_wall ? size.y : size.z))
        return padded_margin;
    return is_on(typing_grid, size.x) && is_on(typing_grid, size.y) && is_on(typing_grid, size.z)
               ? usual_margin
               : measured_margin;
}

/// Whether a name or a tag has one of `phrases` as whole words, in any case and however they are joined.
bool mentions(const Labels& labels, std::string_view asset_name,
              std::initializer_list<std::string_view> phrases) {
    std::string words = " ";
    const auto add = [&](std::string_view text) {
        for (const char letter : text)
            words += lower_case(letter) >= 'a' && lower_case(letter) <= 'z' ? lower_case(letter) : ' ';
        words += " . ";
    };
    add(labels.name);
    add(asset_name);
    std::for_each(labels.tags.begin(), labels.tags.end(), add);
    return std::any_of(phrases.begin(), phrases.end(), [&](std::string_view phrase) {
        for (std::size_t at = words.find(phrase); at != std::string::npos; at = words.find(phrase, at + 1)) {
            const std::string_view rest = std::string_view(words).substr(at + phrase.size());
            if (words[at - 1] == ' ' && (rest.starts_with(' ') || rest.starts_with("s "))) return true;
        }
        return false;
    });
}

AssetUse asset_use_of(Fields& asset, const Item& item, Labels& labels) {
    const std::string_view name = asset.take("name").text();
    const std::string_view id = asset.take("id").text();
    if (mentions(labels, name,
                 {"plant", "tree", "palm", "bush", "hedge", "shrub", "cactus", "flower", "vegetation"}))
        labels.tags.emplace_back(plant_tag);
    return {item,
            std::string(!id.empty()     ? id
                        : !name.empty() ? name
                                        : "an unnamed asset"),
            std::string(model_slug(asset.take("src").text())),
            {asset.get("offset", Vec3(0)), euler_rotation(asset.get("rotation", Vec3(0))) *
                                               scaled_axes(asset.get("scale", Vec3(1)), UpAxis::y)},
            asset.get("dimensions", Vec3(1)),
            mentions(labels, name, {"fence"})};
}

/// In any case, and with or without a final s.
bool ends_in_one_of(std::string_view text, std::initializer_list<std::string_view> endings) {
    while (text.ends_with(' ')) text.remove_suffix(1);
    if (!text.empty() && lower_case(text.back()) == 's') text.remove_suffix(1);
    return std::any_of(endings.begin(), endings.end(), [&](std::string_view ending) {
        return text.size() >= ending.size() && same_word(text.substr(text.size() - ending.size()), ending);
    });
}

void label_by_asset(Fields& asset, const Item& item, Labels& labels) {
    const std::string_view name = asset.take("name").text();
    const std::string_view category = asset.take("category").text();
    const auto add_tag = [&](std::string_view tag) {
        if (!tag.empty() && std::find(labels.tags.begin(), labels.tags.end(), tag) == labels.tags.end())
            labels.tags.emplace_back(tag);
    };
    if (labels.name.empty()) labels.name = name;
    for (const JsonValue tag : asset.take("tags")) add_tag(tag.text());
    add_tag(category);
    add_tag(asset.take("id").text());
    if (item.attach_to != Attachment::none) return;
    for (const std::string_view text : {name, category}) {
        if (ends_in_one_of(text, {"chair", "stool", "bench", "benche"})) add_tag(seat_tag);
        if (ends_in_one_of(text, {"table", "desk", "counter", "bar"})) add_tag(table_tag);
    }
}

/// Old files store a door or a window as an item that takes both faces of its wall.
Opening opening_from(const Item& item, Kind kind) {
    const Bounds own = own_bounds(item, {});
    return {.kind = kind,
            .offset = item.position.x,
            .width = size_of(own).x,
            .height = size_of(own).y,
            .sill = item.position.y + own.min.y,
            .margin = item.margin};
}

}  // namespace

Stored read_item(const NodeInput& input) {
    Fields& fields = input.fields;
    Item item = posed_item(input, Kind::item);
    fields.read("scale", item.scale);
    item.side = fields.get("side", Side::back);
    const JsonValue described = fields.take("asset");
    if (!described) {
        fields.report_missing("asset");
        return {NodeType::flawed};
    }
    Fields asset(described);
    Vec3 size = asset.get("dimensions", Vec3(1));
    asset.read("attachTo", item.attach_to);
    if (item.attach_to != Attachment::wall_side) item.side = Side::front;
    item.recessed = asset.get("recessed", false) && item.attach_to == Attachment::ceiling;
    item.margin = margin_of_box(size, is_on_a_wall(item));
    if (const JsonValue surface = asset.take("surface")["height"]) {
        double height = 0;
        if (asset.convert(surface, height) && height > 0) size.y = height;
    }
    item.dimensions = size;
    item.collides = item.attach_to != Attachment::none ||
                    std::abs(size.y * item.scale.y) > tallest_rug + tolerances::rounding;
    label_by_asset(asset, item, input.labels);
    std::optional<AssetUse> use;
    if (!input.draft.assets.empty()) use = asset_use_of(asset, item, input.labels);
    input.adopt_problem(asset, "asset");
    if (use && !fields.problem()) input.draft.asset_uses.emplace(input.node, std::move(*use));
    const bool is_wall_hung = item.position.y != 0 && mentions(input.labels, asset.take("name").text(),
                                                               {"floating", "wall hung", "wall mounted"});

    const std::optional<Kind> category = enum_named<Kind>(asset.take("category").text());
    if (item.attach_to == Attachment::wall && (category == Kind::door || category == Kind::window)) {
        return input.store(NodeType::opening, input.draft.openings, opening_from(item, *category));
    }
    const Stored stored = input.store(NodeType::item, input.draft.scene.items, std::move(item));
    if (stored.type == NodeType::item && is_wall_hung) input.draft.wall_hung.insert(stored.slot);
    const std::string_view face = fields.take("blockFaceId").text();
    if (stored.type == NodeType::item && !face.empty()) input.draft.host_faces.emplace(stored.slot, face);
    return stored;
}

Stored read_spawn(const NodeInput& input) {
    Item spawn = posed_item(input, Kind::spawn);
    spawn.dimensions = {0.6, 1.8, 0.6};
    return input.store(NodeType::item, input.draft.scene.items, std::move(spawn));
}

}  // namespace plumb::pascal
