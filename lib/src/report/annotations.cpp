#include "report/annotations.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/hash.hpp"
#include "report/faults.hpp"
#include "report/fingerprint.hpp"
#include "report/paths.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

FileRegion whole_region(FileRegion known) {
    known.line = std::max<std::uint64_t>(known.line, 1);
    known.column = std::max<std::uint64_t>(known.column, 1);
    known.end_line = std::max(known.end_line, known.line);
    known.end_column = std::max(known.end_column, known.end_line == known.line ? known.column + 1 : 1);
    return known;
}

Annotation unusable_file_annotation(const SceneReport& scene) {
    const Error& error = *scene.error;
    const bool in_scene = error.path() == scene.path;
    return {.subject = Annotation::Subject::unusable_file,
            .scene = &scene,
            .name = "unusable-file",
            .message = abridged(in_scene ? error.cause() : error.what()),
            .region = in_scene ? whole_region({error.line(), error.column(), 0, 0}) : FileRegion{}};
}

Annotation truncation_annotation(const SceneReport& scene) {
    return {.subject = Annotation::Subject::truncation,
            .scene = &scene,
            .name = "truncated",
            .severity = Severity::warning,
            .message = std::string(truncation_notice)};
}

Annotation finding_annotation(const SceneFinding& fault) {
    const Finding& finding = *fault.finding;
    const Location& at = location_of_fault(finding);
    const std::string_view pointer = at.line == 0 ? at.pointer : std::string_view();
    return {.scene = fault.scene,
            .finding = &finding,
            .more_places = fault.more_places,
            .name = name_of(finding.rule),
            .severity = finding.severity,
            .message = abridged(pointer.empty() ? finding.message
                                                : fmt::format("{}: {}", pointer, finding.message)) +
                       where_it_shows(fault),
            .region = whole_region({at.line, at.column, at.end_line, at.end_column}),
            .pointer = pointer};
}

}  // namespace

void for_each_annotation(const Report& report, const std::function<void(const Annotation&)>& each) {
    std::unordered_map<std::string_view, std::string> paths;
    const auto path_of = [&](const Annotation& note) -> const std::string& {
        const bool is_elsewhere = note.finding != nullptr && !location_of_fault(*note.finding).path.empty();
        const std::string& file = is_elsewhere ? location_of_fault(*note.finding).path : note.scene->path;
        const auto [known, is_new] = paths.try_emplace(file);
        if (is_new)
            known->second = repository_path(
                is_elsewhere ? file_of(location_of_fault(*note.finding), note.scene->path) : file);
        return known->second;
    };

    std::unordered_map<Fingerprint, std::size_t> times_seen;
    const auto emit = [&](Annotation annotation) {
        const std::string& key = annotation.scene->key;
        const Fingerprint print = annotation.finding != nullptr
                                      ? fingerprint_of(*annotation.finding, key)
                                      : Fingerprint{stable_hash(key, stable_hash(annotation.name))};
        annotation.identity = to_string(print);
        if (const std::size_t nth = ++times_seen[print]; nth > 1)
            annotation.identity += fmt::format("-{}", nth);
        annotation.path = path_of(annotation);
        each(annotation);
    };
    for (const SceneReport& scene : report.scenes) {
        if (scene.error) emit(unusable_file_annotation(scene));
    }
    for (const SceneReport& scene : report.scenes) {
        if (scene.result.truncated) emit(truncation_annotation(scene));
    }
    for (const SceneFinding& fault : worst_first(faults_of(report))) emit(finding_annotation(fault));
}

}  // namespace plumb
