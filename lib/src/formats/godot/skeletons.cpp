#include <charconv>

#include "formats/godot/nodes.hpp"

namespace plumb {

void set_bones(const GodotSection& section, std::vector<GodotBone>& bones) {
    constexpr std::string_view prefix = "bones/";
    for (const auto& [key, value] : section.properties) {
        if (!key.starts_with(prefix)) continue;
        std::size_t number = 0;
        const char* const end = key.data() + key.size();
        const std::string_view field(std::from_chars(key.data() + prefix.size(), end, number).ptr, end);
        if (field == "/name" && number == bones.size()) bones.push_back({value.text()});
        if (number >= bones.size()) continue;
        GodotBone& bone = bones[number];
        if (field == "/parent") bone.parent = value.whole(-1);
        if (field == "/position") bone.pose.origin = value.vector(Vec3(0));
        if (field == "/rotation") set_rotation(godot_quaternion(value), bone.pose.axes);
        if (field == "/scale") set_scale(value.vector(Vec3(1)), bone.pose.axes);
    }
}

std::optional<Frame> pose_of_bone(std::span<const GodotBone> bones, std::string_view name) {
    std::int64_t at =
        std::find_if(bones.begin(), bones.end(), [&](const GodotBone& bone) { return bone.name == name; }) -
        bones.begin();
    if (at == std::ssize(bones)) return std::nullopt;
    Frame pose;
    // Counted, since bones may be written as a ring.
    for (std::size_t steps = 0; at >= 0 && at < std::ssize(bones) && steps < bones.size();
         ++steps, at = bones[at].parent)
        pose = nested_in(bones[at].pose, pose);
    return pose;
}

}  // namespace plumb
