#include "formats/text/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/utf8.hpp"

namespace plumb {

std::uint64_t column_of(std::string_view part, std::string_view line) {
    return count_characters(line.substr(0, static_cast<std::size_t>(part.data() - line.data()))) + 1;
}

std::string line_limit_message() {
    return fmt::format("the line is longer than the limit of {} MiB", limits::line_bytes >> 20U);
}

bool LineReader::has_line() {
    end_ = std::min(buffer_.find('\n', end_), buffer_.size());
    if (skipping_) {
        skipping_ = end_ == buffer_.size();
        start_ = end_ = skipping_ ? end_ : end_ + 1;
        return skipping_ ? ended_ : has_line();
    }
    return end_ < buffer_.size() || end_ - start_ > limits::line_bytes || ended_;
}

void LineReader::read_more() {
    buffer_.erase(0, start_);
    end_ -= start_;
    start_ = 0;
    ended_ = !input_.read(buffer_);
}

std::optional<Line> LineReader::next() {
    while (!has_line()) read_more();
    if (start_ == buffer_.size()) return std::nullopt;
    const std::string_view text(buffer_.data() + start_, end_ - start_);
    if (text.size() > limits::line_bytes) {
        skipping_ = true;
        return Line{{}, ++number_, true};
    }
    start_ = end_ = std::min(end_ + 1, buffer_.size());
    return Line{text, ++number_};
}

bool LineReader::ready() {
    while (!has_line()) {
        if (!input_.ready()) return false;
        read_more();
    }
    return true;
}

}  // namespace plumb
