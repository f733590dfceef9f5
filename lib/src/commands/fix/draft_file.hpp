#pragma once

#include <memory>
#include <plumb/scene.hpp>

#include "formats/change.hpp"
#include "formats/text/saved_text.hpp"
#include "report/printer.hpp"

namespace plumb {

/// A file's bytes as they were read, and as the edits so far would leave them. It is cheap to copy.
class DraftFile {
public:
    /// Reads it. Throws `Error` unless it is a regular file.
    explicit DraftFile(std::string path);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::shared_ptr<const std::string>& bytes() const { return bytes_; }
    [[nodiscard]] bool is_changed() const { return bytes_ != original_ && *bytes_ != *original_; }

    /// Throws `Error`, and changes nothing, if one of `changes` cannot be written.
    void apply(SourceFormat format, std::vector<Change> changes);

    /// A unified diff, which `patch` takes unless the file is in UTF-16 or UTF-32.
    void print_diff(Printer& out) const;
    /// Throws `Error` if the file no longer holds what was read.
    void require_unchanged() const;

private:
    /// Code units that no edit has touched.
    struct KeptRun {
        std::size_t from = 0;  ///< In the original.
        std::size_t at = 0;    ///< Now.
        std::size_t length = 0;
    };
    void keep_around(std::span<const Splice> splices);

    std::string path_;
    std::shared_ptr<const std::string> original_;
    std::shared_ptr<const std::string> bytes_;
    std::vector<KeptRun> kept_;
};

/// Replaces each file whole, through its links. None is replaced until all are written out and found
/// unchanged.
void replace_files(std::span<const DraftFile* const> files);

}  // namespace plumb
