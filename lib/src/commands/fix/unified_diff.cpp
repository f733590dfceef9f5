#include "commands/fix/unified_diff.hpp"

#include <algorithm>
#include <vector>

namespace plumb {
namespace {

constexpr std::size_t context_lines = 3;

class TextLines {
public:
    explicit TextLines(std::string_view text) : text_(text) {
        for (std::size_t at = 0; at < text.size(); at = std::min(text.find('\n', at), text.size()) + 1)
            starts_.push_back(at);
        count_ = starts_.size();
        starts_.push_back(text.size());
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::string_view operator[](std::size_t line) const {
        return text_.substr(starts_[line], starts_[line + 1] - starts_[line]);
    }
    /// The line that has `offset`, from 0. After a final line end, it is `count`.
    [[nodiscard]] std::size_t line_at(std::size_t offset) const {
        if (offset == text_.size() && !text_.ends_with('\n')) return count_ - 1;
        return static_cast<std::size_t>(std::upper_bound(starts_.begin(), starts_.end(), offset) -
                                        starts_.begin()) -
               1;
    }

    void print(Printer& out, char mark, std::size_t first, std::size_t end) const {
        for (std::size_t line = first; line < end; ++line)
            out.print("{}{}{}", mark, (*this)[line],
                      (*this)[line].ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }

private:
    std::string_view text_;
    std::vector<std::size_t> starts_;
    std::size_t count_ = 0;
};

/// The same replacements, counted in whole lines.
std::vector<Replacement> in_lines(const TextLines& before, const TextLines& after,
                                  std::span<const Replacement> replacements) {
    std::vector<Replacement> blocks;
    for (const Replacement& bytes : replacements) {
        const Replacement lines{
            before.line_at(bytes.old_start), std::min(before.line_at(bytes.old_end) + 1, before.count()),
            after.line_at(bytes.new_start), std::min(after.line_at(bytes.new_end) + 1, after.count())};
        if (blocks.empty() || lines.old_start > blocks.back().old_end) blocks.push_back(lines);
        blocks.back().old_end = lines.old_end;
        blocks.back().new_end = lines.new_end;
    }
    for (Replacement& block : blocks) {
        const auto has_both = [&] {
            return block.old_start < block.old_end && block.new_start < block.new_end;
        };
        for (; has_both() && before[block.old_end - 1] == after[block.new_end - 1]; --block.new_end)
            --block.old_end;
        for (; has_both() && before[block.old_start] == after[block.new_start]; ++block.new_start)
            ++block.old_start;
    }
    std::erase_if(blocks, [](const Replacement& block) {
        return block.old_start == block.old_end && block.new_start == block.new_end;
    });
    return blocks;
}

}  // namespace

void print_unified_diff(Printer& out, const std::string& path, std::string_view before,
                        std::string_view after, std::span<const Replacement> replacements) {
    const TextLines old_lines(before);
    const TextLines new_lines(after);
    const std::vector<Replacement> blocks = in_lines(old_lines, new_lines, replacements);
    // A tab ends a name that has blanks in it.
    out.print("--- {0}{1}\n+++ {0}{1}\n", terminal_safe(path),
              path.find(' ') == std::string::npos ? "" : "\t");
    for (auto first = blocks.begin(); first != blocks.end();) {
        auto last = first;
        while (last + 1 != blocks.end() && last[1].old_start - last->old_end <= 2 * context_lines) ++last;
        const std::size_t lead = std::min(context_lines, first->old_start);
        const std::size_t tail = std::min(context_lines, old_lines.count() - last->old_end);
        out.print("@@ -{},{} +{},{} @@\n", first->old_start - lead + 1,
                  lead + last->old_end - first->old_start + tail, first->new_start - lead + 1,
                  lead + last->new_end - first->new_start + tail);
        std::size_t shown = first->old_start - lead;
        for (; first <= last; shown = first++->old_end) {
            old_lines.print(out, ' ', shown, first->old_start);
            old_lines.print(out, '-', first->old_start, first->old_end);
            new_lines.print(out, '+', first->new_start, first->new_end);
        }
        old_lines.print(out, ' ', shown, shown + tail);
    }
}

}  // namespace plumb
