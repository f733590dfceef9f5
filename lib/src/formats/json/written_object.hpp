#pragma once

#include "formats/change.hpp"
#include "formats/json/document.hpp"
#include "formats/text/saved_text.hpp"

namespace plumb {

/// One object of a JSON file, read again so that its numbers can be replaced. Edits go to `splices`, and
/// those that cannot be made throw `Error`.
class WrittenObject {
public:
    WrittenObject(SavedText& file, const Source& source, std::vector<Splice>& splices);

    [[nodiscard]] JsonValue operator[](std::string_view key) const { return object_[key]; }
    /// The code units of the object, or of one of its values.
    [[nodiscard]] Splice span() const { return {start_, text_.size()}; }
    [[nodiscard]] Splice span_of(JsonValue value) const;

    /// Adds to a number, or to each in a list. One that would change by `precision` or less stays as it is.
    void add_to(JsonValue number, double by, double precision);
    void add_to(JsonValue list, std::initializer_list<double> by, double precision);
    /// Moves the `start` of a wall, its `end` or both, as `change` says, by `by` in the file's own plan.
    void move_wall(const Change& change, const Vec2& by);
    /// Adds a member after the value `previous`, laid out as that one is.
    void add_member(JsonValue previous, std::string_view key, const std::string& value);

private:
    const SavedText& file_;
    std::vector<Splice>& splices_;
    std::size_t start_;
    std::string_view text_;
    JsonDocument document_;
    JsonValue object_;
};

/// Adds the splices that take `entries` out of their lists and objects, with their keys and commas. Each is
/// the span of a value.
void remove_json_entries(std::string_view text, std::vector<Splice> entries, std::vector<Splice>& splices);

}  // namespace plumb
