#include "formats/text/saved_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>

#include "base/utf8.hpp"

namespace plumb {
namespace {

/// From the offset of `from` to that of `to`, which is not before it.
std::size_t advanced_to(std::string_view text, std::size_t offset, TextPosition from, TextPosition to) {
    for (; from.line < to.line && offset < text.size(); from = {from.line + 1, 1})
        offset = std::min(text.find('\n', offset), text.size() - 1) + 1;
    for (; from.column < to.column && offset < text.size(); ++from.column)
        offset += first_character(text.substr(offset)).bytes;
    return offset;
}

}  // namespace

SavedText::SavedText(std::string_view bytes)
    : bytes_(bytes),
      unit_bytes_(TextDecoder::encoding_of(bytes).unit_bytes),
      is_big_endian_(std::string_view(TextDecoder::encoding_of(bytes).name).ends_with("BE")) {
    unit_bytes_ == 1 ? blank_narrow() : blank_wide();
    const std::size_t first_return = plain_.find('\r');
    const bool ends_in_returns = first_return < plain_.find('\n');
    for (std::size_t at = first_return; at != std::string::npos; at = plain_.find('\r', at))
        plain_[at] = plain_[at + 1] == '\n' ? ' ' : '\n';
    if (ends_in_returns) line_end_ = plain_[first_return] == ' ' ? "\r\n" : "\r";
}

void SavedText::blank_narrow() {
    constexpr std::string_view mark = "\ufeff";
    plain_ = bytes_;
    for (; bytes_.substr(first_).starts_with(mark); first_ += mark.size())
        plain_.replace(first_, mark.size(), mark.size(), ' ');
    constexpr std::size_t stride = 64;
    for (std::size_t at = first_; at < bytes_.size();) {
        char any_bits = 0;
        for (const char byte : bytes_.substr(at, stride)) any_bits = static_cast<char>(any_bits | byte);
        const std::size_t end = std::min(at + stride, bytes_.size());
        if (is_ascii(any_bits)) at = end;
        while (at < end) {
            const Utf8Character character = first_character(bytes_.substr(at));
            if (!character.valid) plain_[at] = ' ';
            at += character.bytes;
        }
    }
}

void SavedText::blank_wide() {
    bool follows_a_high_surrogate = false;
    for (std::size_t at = 0; at + unit_bytes_ <= bytes_.size(); at += unit_bytes_) {
        char32_t unit = 0;
        for (std::size_t byte = 0; byte < unit_bytes_; ++byte)
            unit = unit << 8U |
                   static_cast<unsigned char>(bytes_[at + (is_big_endian_ ? byte : unit_bytes_ - 1 - byte)]);
        if (unit == 0xfeff && first_ == plain_.size()) ++first_;
        if (follows_a_high_surrogate && unit >> 10U == 0x37) {
            // A pair is one character in two units, as this blank is in two bytes.
            plain_.replace(plain_.size() - 1, 1, "\u00a0");
        } else {
            plain_ += unit < 0x80 ? static_cast<char>(unit) : ' ';
        }
        follows_a_high_surrogate = unit_bytes_ == 2 && unit >> 10U == 0x36;
    }
}

std::size_t SavedText::offset_of(TextPosition position) {
    if (at_.line == 0 || std::pair(position.line, position.column) < std::pair(at_.line, at_.column)) {
        at_ = {1, 1};
        offset_ = first_;
    }
    offset_ = advanced_to(plain_, offset_, at_, position);
    at_ = position;
    return offset_;
}

std::string SavedText::spliced(std::span<const Splice> splices) const {
    std::string bytes;
    std::size_t added = 0;
    for (const Splice& splice : splices) added += splice.text.size() * unit_bytes_;
    bytes.reserve(bytes_.size() + added);
    std::size_t kept = 0;
    for (const Splice& splice : splices) {
        assert(splice.start * unit_bytes_ >= kept);
        bytes += bytes_.substr(kept, splice.start * unit_bytes_ - kept);
        for (const char letter : splice.text) {
            bytes.append(unit_bytes_, '\0');
            bytes[bytes.size() - (is_big_endian_ ? 1 : unit_bytes_)] = letter;
        }
        kept = (splice.start + splice.length) * unit_bytes_;
    }
    bytes += bytes_.substr(kept);
    return bytes;
}

std::size_t offset_in(std::string_view text, TextPosition position) {
    return advanced_to(text, 0, {1, 1}, position);
}

std::string written_number(double value, double precision) {
    constexpr int most_decimals = 12;
    int decimals = 0;
    for (double steps = 1;
         decimals < most_decimals && std::abs(std::round(value * steps) / steps - value) > precision;
         steps *= 10)
        ++decimals;
    const std::string text = fmt::format("{:.{}f}", value, decimals);
    return text == "-0" ? "0" : text;
}

Splice with_its_lines(std::string_view text, Splice splice) {
    const std::size_t before =
        splice.start == 0 ? text.size() : text.find_last_not_of(" \t", splice.start - 1);
    const std::size_t after = text.find_first_not_of(" \t", splice.start + splice.length);
    if (before >= text.size() || after >= text.size() || text[before] != '\n' || text[after] != '\n')
        return splice;
    return {before + 1, after - before, std::move(splice.text)};
}

}  // namespace plumb
