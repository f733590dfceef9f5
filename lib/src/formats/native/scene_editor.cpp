#include "formats/native/scene_editor.hpp"

#include "formats/json/written_object.hpp"

namespace plumb {

std::vector<Splice> edit_native_scene(SavedText& file, std::span<const Change> changes) {
    std::vector<Splice> splices;
    std::vector<Splice> removed;
    for (const Change& change : changes) {
        WrittenObject object(file, change.source, splices);
        const Vec3& by = change.by;
        if (change.action == Change::Action::remove) {
            removed.push_back(object.span());
        } else if (change.target == Change::Target::item) {
            object.add_to(object["position"], {by.x, by.y, by.z}, change.precision);
        } else if (change.target == Change::Target::wall) {
            object.move_wall(change, in_plan(by));
        } else {
            object.add_to(object["offset"], by.x, change.precision);
            if (object["sill"].type() != JsonType::absent) {
                object.add_to(object["sill"], by.y, change.precision);
            } else if (std::abs(by.y) > change.precision) {
                object.add_member(object["height"], "sill", written_number(by.y, change.precision));
            }
        }
    }
    remove_json_entries(file.plain(), std::move(removed), splices);
    return splices;
}

}  // namespace plumb
