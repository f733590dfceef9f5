#include "report/page/storeys.hpp"

#include "base/words.hpp"
#include "report/pictures/lettering.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

/// As many as page/pins.js numbers at once.
constexpr std::size_t most_html_badges = 60;
/// In a report of more scenes, those without listed findings get no plan.
constexpr std::size_t most_scenes_all_drawn = 10;

const LevelPicture& picture_of_storey(const Storey& storey) {
    return storey.scene->pictures->levels[storey.level];
}

bool was_passed_over(const Storey& storey) {
    return !storey.scene->only_level.empty() && storey.scene->only_level != picture_of_storey(storey).id;
}

std::string tally_of(const Storey& storey) {
    if (was_passed_over(storey) && storey.found == 0) return "not checked";
    return fmt::format("{}{}{}{}", storey.found, storey.scene->result.truncated ? " or more" : "",
                       storey.listed < storey.found ? fmt::format(", {} listed", storey.listed) : "",
                       was_passed_over(storey) ? ", otherwise not checked" : "");
}

/// Why the plan may look cleaner than the level is.
std::string caveat_of(const Storey& storey) {
    std::string caveat;
    if (was_passed_over(storey))
        caveat += fmt::format("This level was not checked: the run had --level {}. ",
                              clipped(storey.scene->only_level, 60));
    if (storey.listed < storey.found)
        caveat += fmt::format("Left out of the list and the plan: {} of this level. ",
                              counted(storey.found - storey.listed, "finding"));
    if (storey.scene->result.truncated) caveat += "A search stopped at its limit, so there may be more. ";
    if (const std::size_t strays = picture_of_storey(storey).strays; strays > 0)
        caveat += fmt::format("Far outside this overview: {}. ", counted(strays, "object"));
    return caveat;
}

}  // namespace

Storeys::Storeys(const Report& report, std::span<const SceneFinding> listed)
    : report_(report), names_files_(report.scenes.size() > 1) {
    std::unordered_map<const SceneReport*, std::vector<Mark>> marks;
    for (std::size_t i = 0; i < listed.size(); ++i) {
        if (listed[i].finding != nullptr) marks[listed[i].scene].push_back({listed[i].finding, i + 1});
    }
    for (const SceneReport& scene : report.scenes) {
        if (!scene.pictures || (!marks.contains(&scene) && report.scenes.size() > most_scenes_all_drawn))
            continue;
        std::size_t level = 0;
        for (std::vector<Mark>& own : marks_by_level(*scene.pictures, marks[&scene])) {
            indices_[{&scene, scene.pictures->levels[level].id}] = storeys_.size();
            storeys_.push_back({&scene, level++, std::move(own)});
        }
        for (const Finding& finding : scene.result.findings) {
            if (const auto index = index_of({&scene, &finding})) ++storeys_[*index].found;
        }
    }
    for (const SceneFinding& each : listed) {
        if (const auto index = index_of(each)) ++storeys_[*index].listed;
    }
}

std::optional<std::size_t> Storeys::index_of(const SceneFinding& each) const {
    if (each.finding == nullptr) return std::nullopt;
    std::string_view level = each.finding->level;
    // What has a place and no level is marked on the first.
    if (level.empty() && point_of(*each.finding) && each.scene->pictures &&
        !each.scene->pictures->levels.empty())
        level = each.scene->pictures->levels.front().id;
    const auto found = indices_.find({each.scene, level});
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

std::string Storeys::options() const {
    std::string options;
    for (std::size_t i = 0; i < storeys_.size(); ++i) {
        const std::string level = clipped(picture_of_storey(storeys_[i]).name, 60);
        options += fmt::format("<option value=\"{}\">{} ({})</option>\n", i,
                               markup_safe(names_files_ ? storeys_[i].scene->path + ": " + level : level),
                               tally_of(storeys_[i]));
    }
    return options;
}

void Storeys::write_plans(Printer& out) const {
    for (const Storey& storey : storeys_) {
        const LevelPicture& picture = picture_of_storey(storey);
        const Sheet& sheet = picture.sheet;
        out.print(
            R"(<svg hidden class="plan{}" font-family="{}" data-box="0 0 {}" data-scale="{}" )"
            R"(data-close="{:.3g}" data-caveat="{}" data-file="{}" data-level="{}" data-origin="{} {}">)",
            was_passed_over(storey) ? " unchecked" : "", font_family, sheet.pair(sheet.size()), sheet.scale(),
            picture.close_size, markup_safe(caveat_of(storey)), storey.scene - report_.scenes.data(),
            storey.level, sheet.at(Vec2(0)).x, sheet.at(Vec2(0)).y);
        out.print("\n<g class=\"drawing\">{}<g class=\"far\">{}</g><g class=\"close\">{}</g></g>\n",
                  picture.svg, picture.labels.svg, picture.close_labels);
        paint_marks(out, *storey.scene->pictures, storey.level, storey.marks, most_html_badges,
                    Viewer::zooming);
        out.write("</svg>\n");
    }
}

}  // namespace plumb
