#include "report/annotations.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/hash.hpp"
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

Annotation finding_annotation(const SceneReport& scene, const Finding& finding) {
    const Location& at = finding.subject_location;
    const std::string_view pointer = at.line == 0 ? at.pointer : std::string_view();
    return {.scene = &scene,
            .finding = &finding,
            .name = name_of(finding.rule),
            .severity = finding.severity,
            .message =
                abridged(pointer.empty() ? finding.message : fmt::format("{}: {}", pointer, finding.message)),
            .region = whole_region({at.line, at.column, at.end_line, at.end_column}),
            .pointer = pointer};
}

}  // namespace

void for_each_annotation(const Report& report, const std::function<void(const Annotation&)>& each) {
    std::unordered_map<const SceneReport*, std::string> paths;
    for (const SceneReport& scene : report.scenes) paths[&scene] = repository_path(scene.path);

    std::unordered_map<Fingerprint, std::size_t> times_seen;
    const auto emit = [&](Annotation annotation) {
        const std::string& key = annotation.scene->key;
        const Fingerprint print = annotation.finding != nullptr
                                      ? fingerprint_of(*annotation.finding, key)
                                      : Fingerprint{stable_hash(key, stable_hash(annotation.name))};
        annotation.identity = to_string(print);
        if (const std::size_t nth = ++times_seen[print]; nth > 1)
            annotation.identity += fmt::format("-{}", nth);
        annotation.path = paths[annotation.scene];
        each(annotation);
    };
    for (const SceneReport& scene : report.scenes) {
        if (scene.error) emit(unusable_file_annotation(scene));
    }
    for (const SceneReport& scene : report.scenes) {
        if (scene.result.truncated) emit(truncation_annotation(scene));
    }
    for (const auto& [scene, finding] : worst_first(report)) emit(finding_annotation(*scene, *finding));
}

}  // namespace plumb
