#include "probe_flags.hpp"

#include <iostream>
#include <plumb/runtime.hpp>

#include "progress.hpp"
#include "values.hpp"

namespace plumb::app {

std::vector<Argument> ProbeFlags::around(std::vector<Argument> own) {
    static constexpr const char* formats = "text|json|csv|npy";
    const std::vector<Argument> shared{
        {"--max-distance", "M", "Pass over further hits", into(options.max_distance, read_reach)},
        layers_option(options.filter),
        exclude_layers_option(options.filter),
        colliders_option(options.filter.colliders),
        {"--format", formats, "What to write (default: as the output's name ends, or text)",
         [this](const std::string& text) { format_ = read_choice<RayFormat>(text, formats); }},
        list_option("--fields", "Write only these columns, as in object,distance", options.fields),
        {"-o,--output", "FILE", "Write to this file, whole or not at all", into(options.output, read_text)},
        switch_option("--file-axes", "With --up or --scale: ask and answer in the file's own axes and unit",
                      file_axes_)};
    own.insert(own.begin(), common_.scene());
    own.insert(own.end(), shared.begin(), shared.end());
    return common_.after(std::move(own));
}

void ProbeFlags::choose_format() {
    if (options.output == "-") options.output.clear();
    options.format = format_.value_or(ray_format_of(options.output).value_or(RayFormat::text));
    if (options.format == RayFormat::npy && options.output.empty() && ::isatty(STDOUT_FILENO) != 0)
        throw Error("an array is not for a terminal: give -o FILE, or a pipe");
}

void ProbeFlags::choose_axes(const OpenScene& scene, const std::string& plural) {
    const ObjOptions& model = scene.settings.obj;
    if ((model.up == UpAxis::y && model.scale == 1) || !is_a_bare_model(scene.world)) return;
    if (!file_axes_) {
        return print_remark(
            common_.scene_path() + ": " + plural +
            " and answers are in metres with Y up; --file-axes puts them in the file's own axes and unit");
    }
    options.up = model.up;
    options.scale = model.scale;
}

void ProbeFlags::run(const std::string& plural, const Answer& answer) {
    if (file == "-" && common_.scene_path() == "-")
        throw Error("the scene and the " + plural + " cannot both come from standard input");
    choose_format();
    OpenScene scene = common_.open(index);
    options.inputs = scene.inputs;
    remark_on_empty_layers(scene, options.filter);
    choose_axes(scene, plural);

    Progress progress;
    // Answers that scroll by on the same terminal are progress enough.
    if (!options.output.empty() || ::isatty(STDOUT_FILENO) == 0) {
        options.progress = [&](std::uint64_t done) {
            progress.show("Answered " + std::to_string(done) + " " + plural);
        };
    }
    const StreamResult result = answer(scene.world, std::cout);
    scene.timings.build_seconds += result.build_seconds;
    scene.timings.query_seconds = result.seconds;
    progress.clear();
    common_.finish_with(scene.timings);
}

}  // namespace plumb::app
