#pragma once

#include <fmt/format.h>

#include <cmath>
#include <ostream>
#include <plumb/scene.hpp>
#include <utility>

#include "support/random.hpp"

/// A seeded town: ten storeys of 6 m rooms with nine turned boxes each. Every 100th item has a twin that
/// overlaps it, and the 50th after it floats. Nothing else is wrong.
namespace plumb::testing {

inline constexpr std::uint32_t town_storeys = 10;

inline std::size_t town_collisions(std::size_t items) {
    return (items + 99) / 100;
}
inline std::size_t town_floaters(std::size_t items) {
    return (items + 49) / 100;
}

inline Scene town_scene(std::size_t items) {
    Random random(1);
    const auto rounded = [&](double low, double high, double steps, double offset = 0) {
        return std::round((offset + random.real(low, high)) * steps) / steps;
    };
    const std::size_t rooms = (items + 89) / 90;
    const auto across = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(rooms))));
    Scene scene;
    std::size_t made = 0;
    for (std::uint32_t storey = 0; storey < town_storeys; ++storey) {
        scene.levels.push_back({{fmt::format("level_{}", storey)}, std::nullopt, 3});
        for (std::size_t room = 0; room < rooms; ++room) {
            const Vec2 corner = Vec2(room % across, room / across) * 6.0;
            const auto named = [&](std::string_view kind, std::string_view side) {
                return LevelObject{{fmt::format("{}_{}_{}{}", kind, storey, room, side)}, storey};
            };
            scene.slabs.push_back({named("slab", ""),
                                   {corner, corner + Vec2(6, 0), corner + 6.0, corner + Vec2(0, 6)},
                                   {},
                                   0.2,
                                   0.2});
            scene.walls.push_back({named("wall", "s"), corner, corner + Vec2(6, 0)});
            scene.walls.push_back({named("wall", "w"), corner + Vec2(0, 6), corner});
            for (int place = 0; place < 9 && made < items; ++place, ++made) {
                const Vec2 spot = corner + 1.0 + Vec2(place % 3, place / 3) * 2.0;
                Item item{{{fmt::format("item_{}", made)}, storey}};
                item.position = {rounded(-0.1, 0.1, 1000, spot.x), made % 100 == 50 ? 0.3 : 0,
                                 rounded(-0.1, 0.1, 1000, spot.y)};
                item.rotation = Vec3(0, rounded(-3.14, 3.14, 10'000), 0);
                item.dimensions = {rounded(0.5, 1, 100), rounded(0.4, 2, 100), rounded(0.5, 1, 100)};
                scene.items.push_back(item);
                if (made % 100 != 0) continue;
                item.id += "_twin";
                item.position.x = std::round(item.position.x * 1000 + 50) / 1000;
                scene.items.push_back(item);
            }
        }
    }
    return scene;
}

enum class TownFormat : std::uint8_t { native, pascal };

/// Writes a town one object to a line, with only the fields that it uses.
class TownWriter {
public:
    TownWriter(const Scene& town, TownFormat format, std::ostream& out)
        : town_(town), is_pascal_(format == TownFormat::pascal), out_(out) {}

    void write() {
        out_
            << (is_pascal_
                    ? R"({"rootNodeIds": ["building"], "nodes": {"building": {"id": "building", "type": "building"})"
                    : R"({"version": 1, "levels": [)");
        for (std::uint32_t level = 0; level < town_.levels.size(); ++level) {
            begin_level(level);
            write_list("slab", level, town_.slabs);
            write_list("wall", level, town_.walls);
            write_list("item", level, town_.items);
            if (!is_pascal_) out_ << "}";
        }
        out_ << (is_pascal_ ? "}}\n" : "]}\n");
    }

private:
    static std::string text(const Vec2& v) { return fmt::format("[{}, {}]", v.x, v.y); }
    static std::string text(const Vec3& v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }
    static std::string fields(const Wall& wall) {
        return fmt::format(R"("start": {}, "end": {})", text(wall.start), text(wall.end));
    }
    static std::string fields(const Slab& slab) {
        const Polygon& p = slab.polygon;
        return fmt::format(R"("polygon": [{}, {}, {}, {}], "elevation": {}, "thickness": {})", text(p[0]),
                           text(p[1]), text(p[2]), text(p[3]), slab.elevation, slab.thickness);
    }
    [[nodiscard]] std::string fields(const Item& item) const {
        const std::string size = "\"dimensions\": " + text(item.dimensions.value_or(Vec3(0)));
        return fmt::format(
            R"("position": {}, "rotation": {}, {})", text(item.position), text(std::get<Vec3>(item.rotation)),
            is_pascal_ ? R"("scale": [1, 1, 1], "asset": {"id": "crate", "name": "Crate", )" + size + "}"
                       : size);
    }

    void begin_level(std::uint32_t level) {
        const std::string& id = town_.levels[level].id;
        if (!is_pascal_) {
            out_ << fmt::format(R"({}{{"id": "{}", "height": 3)", level == 0 ? "\n" : ",\n", id);
            return;
        }
        out_ << fmt::format(
            R"(,{0}"{1}": {{"id": "{1}", "type": "level", "parentId": "building", "level": {2}, "height": 3, "children": [)",
            "\n", id, level);
        const char* comma = "";
        const auto list = [&](const auto& objects) {
            for (const LevelObject& object : objects) {
                if (object.level == level) out_ << std::exchange(comma, ", ") << '"' << object.id << '"';
            }
        };
        list(town_.slabs);
        list(town_.walls);
        list(town_.items);
        out_ << "]}";
    }

    template <class Type>
    void write_list(std::string_view type, std::uint32_t level, const std::vector<Type>& objects) {
        if (!is_pascal_) out_ << ", \"" << type << "s\": [";
        const char* comma = is_pascal_ ? ",\n" : "\n";
        for (const Type& object : objects) {
            if (object.level != level) continue;
            out_ << std::exchange(comma, ",\n");
            if (is_pascal_) out_ << '"' << object.id << "\": ";
            out_ << fmt::format(R"({{"id": "{}", {})", object.id, fields(object));
            if (is_pascal_)
                out_ << fmt::format(R"(, "type": "{}", "parentId": "{}")", type, town_.levels[level].id);
            out_ << '}';
        }
        if (!is_pascal_) out_ << "\n]";
    }

    const Scene& town_;
    bool is_pascal_;
    std::ostream& out_;
};

}  // namespace plumb::testing
