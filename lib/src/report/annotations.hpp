#pragma once

#include <cstdint>
#include <functional>
#include <plumb/check.hpp>
#include <string>
#include <string_view>

#include "report/report.hpp"

/// A report as CI services see it: a flat list of remarks, each on a stretch of a file.
namespace plumb {

/// Counts from 1, is never empty, and ends just past its last character.
struct FileRegion {
    std::uint64_t line = 1;
    std::uint64_t column = 1;
    std::uint64_t end_line = 1;
    std::uint64_t end_column = 2;
};

struct Annotation {
    enum class Subject : std::uint8_t { finding, unusable_file, truncation };

    Subject subject = Subject::finding;
    const SceneReport* scene = nullptr;
    const Finding* finding = nullptr;  ///< Null for the other subjects.
    std::size_t more_places = 0;       ///< As in `SceneFinding`.
    std::string_view name;             ///< The rule's, "unusable-file" or "truncated".
    Severity severity = Severity::error;
    std::string message;    ///< Abridged.
    std::string_view path;  ///< A `repository_path`.
    FileRegion region;
    /// Set where the file has no lines. Services want one, so `region` is its start, and `message` leads with
    /// this.
    std::string_view pointer;
    /// The fingerprint, with "-2" and so on for those that share one: services drop an identity they have
    /// seen.
    std::string identity;
};

/// Unusable files, then truncated scenes, then each fault once, worst first.
void for_each_annotation(const Report& report, const std::function<void(const Annotation&)>& each);

}  // namespace plumb
