#include "commands/fix/draft_file.hpp"

#include <deque>

#include "base/atomic_file.hpp"
#include "commands/fix/unified_diff.hpp"
#include "formats/editors.hpp"

namespace plumb {

DraftFile::DraftFile(std::string path)
    : path_(std::move(path)),
      original_(
          std::make_shared<const std::string>(ByteInput::open(path_, InputKind::regular_file).read_whole())),
      bytes_(original_),
      kept_{{0, 0, original_->size() / TextDecoder::encoding_of(*original_).unit_bytes}} {}

void DraftFile::apply(SourceFormat format, std::vector<Change> changes) {
    SavedText text(*bytes_);
    const std::vector<Splice> splices = edit_source(format, text, std::move(changes));
    bytes_ = std::make_shared<const std::string>(text.spliced(splices));
    keep_around(splices);
}

void DraftFile::keep_around(std::span<const Splice> splices) {
    std::vector<KeptRun> kept;
    std::size_t added = 0;
    std::size_t removed = 0;
    std::size_t passed = 0;  // The end of the last splice.
    for (const KeptRun& run : kept_) {
        const std::size_t end = run.at + run.length;
        const auto keep_until = [&](std::size_t stop) {
            const std::size_t start = std::max(run.at, passed);
            if (start < stop)
                kept.push_back({run.from + (start - run.at), start + added - removed, stop - start});
        };
        for (; !splices.empty() && splices[0].start < end; splices = splices.subspan(1)) {
            keep_until(splices[0].start);
            added += splices[0].text.size();
            removed += splices[0].length;
            passed = splices[0].start + splices[0].length;
        }
        keep_until(end);
    }
    kept_ = std::move(kept);
}

void DraftFile::print_diff(Printer& out) const {
    const SavedText old_text(*original_);
    const SavedText new_text(*bytes_);
    const bool is_narrow = old_text.unit_bytes() == 1;
    const std::string_view before = is_narrow ? *original_ : old_text.plain();
    const std::string_view after = is_narrow ? *bytes_ : new_text.plain();
    std::vector<Replacement> replacements;
    KeptRun last;
    const auto add_gap_before = [&](const KeptRun& run) {
        const Replacement gap{last.from + last.length, run.from, last.at + last.length, run.at};
        if (gap.old_start != gap.old_end || gap.new_start != gap.new_end) replacements.push_back(gap);
        last = run;
    };
    std::for_each(kept_.begin(), kept_.end(), add_gap_before);
    add_gap_before({before.size(), after.size(), 0});
    print_unified_diff(out, path_, before, after, replacements);
}

void DraftFile::require_unchanged() const {
    ByteInput input = ByteInput::open(path_, InputKind::regular_file);
    std::string_view rest = *original_;
    std::string_view piece = input.read();
    for (; !piece.empty() && rest.starts_with(piece); piece = input.read()) rest.remove_prefix(piece.size());
    if (!piece.empty() || !rest.empty())
        throw Error(path_, 0, 0, "was not mended, as it has changed since it was read: run plumb fix again");
}

void replace_files(std::span<const DraftFile* const> files) {
    std::deque<AtomicFile> written;
    for (const DraftFile* file : files) {
        written.emplace_back(file->path()).write(*file->bytes());
        written.back().finish();
    }
    for (const DraftFile* file : files) file->require_unchanged();
    for (AtomicFile& file : written) file.commit();
}

}  // namespace plumb
