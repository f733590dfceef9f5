#include "base/output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <ostream>
#include <plumb/runtime.hpp>
#include <system_error>

#include "base/utf8.hpp"
#include "base/words.hpp"

namespace plumb {
namespace {

void throw_if_failed(const std::ostream& out) {
    if (out) return;
    throw Error(errno == 0 ? "cannot write the output" : "cannot write the output: " + system_reason(errno));
}

std::string visible_escape(std::uint32_t code) {
    if (code == '\n') return "\\n";
    if (code == '\r') return "\\r";
    if (code == '\t') return "\\t";
    return code < 0x100 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
}

}  // namespace

void write_checked(std::ostream& out, std::string_view text) {
    errno = 0;
    out.write(text.data(), static_cast<std::streamsize>(text.size()));
    throw_if_failed(out);
}

void flush_checked(std::ostream& out) {
    errno = 0;
    out.flush();
    throw_if_failed(out);
}

std::string terminal_safe(std::string_view text) {
    std::string safe;
    safe.reserve(text.size());
    while (!text.empty()) {
        const Utf8Character character = first_character(text);
        if (!character.valid) {
            safe += visible_escape(static_cast<unsigned char>(text[0]));
        } else if (is_control(character.code)) {
            safe += visible_escape(character.code);
        } else {
            safe += text.substr(0, character.bytes);
        }
        text.remove_prefix(character.bytes);
    }
    return safe;
}

std::string in_quotes(std::string_view text) {
    std::size_t shown = 80;
    if (text.size() <= shown) return fmt::format("\"{}\"", text);
    while (shown > 0 && is_utf8_continuation(text[shown])) --shown;
    return fmt::format("\"{}...\"", text.substr(0, shown));
}

std::string system_reason(int error_number) {
    std::string reason = std::generic_category().message(error_number);
    if (!reason.empty()) reason[0] = lower_case(reason[0]);
    return reason;
}

}  // namespace plumb
