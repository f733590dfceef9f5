#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/line_reader.hpp"
#include "formats/units.hpp"

namespace plumb {

enum class ObjKeyword : std::uint8_t {
    vertex,
    face,
    object,
    group,
    surface,  ///< Free-form geometry.
    material,
    ignored,  ///< Material libraries, normals, lines, points and the like.
    unknown
};

/// In any letter case.
ObjKeyword obj_keyword(std::string_view word);

/// What a comment says that the file is measured in.
struct StatedUnit {
    LengthUnit unit;
    std::uint32_t line = 0;
};

/// Cuts OBJ text into statements: it drops comments and blank lines, and joins continued lines.
class ObjStatements {
public:
    explicit ObjStatements(TextInput& input) : name_(input.name()), lines_(input) {}

    /// Moves to the next statement. False at the end.
    bool advance();

    [[nodiscard]] ObjKeyword keyword() const { return keyword_; }
    [[nodiscard]] std::string_view first_word() const { return first_word_; }
    [[nodiscard]] std::string_view arguments() const { return arguments_; }
    /// Where a view into the statement starts in the file.
    [[nodiscard]] TextPosition position_of(std::string_view part) const;
    [[nodiscard]] std::uint32_t line() const { return line_; }
    /// From the comments before the first vertex.
    [[nodiscard]] const std::optional<StatedUnit>& stated_unit() const { return unit_; }

    [[noreturn]] void fail(std::string_view part, const std::string& cause) const;

private:
    std::optional<Line> next_line();
    void split(std::string_view text);
    void join_continued_lines();

    std::string name_;
    LineReader lines_;
    std::optional<Line> held_;
    std::string joined_;
    std::vector<std::size_t> joints_;  ///< Where each further line starts in `joined_`.
    std::string_view text_;
    std::string_view first_word_;
    std::string_view arguments_;
    ObjKeyword keyword_ = ObjKeyword::unknown;
    std::uint32_t line_ = 0;
    bool is_in_header_ = true;
    std::optional<StatedUnit> unit_;
};

}  // namespace plumb
