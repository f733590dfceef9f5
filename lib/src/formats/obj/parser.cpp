#include "formats/obj/parser.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <istream>
#include <plumb/runtime.hpp>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/output.hpp"
#include "base/words.hpp"
#include "formats/obj/statements.hpp"
#include "formats/text/decimal_marks.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

/// Whether `word` is "v", "v/vt", "v//vn" or "v/vt/vn", with numbers that `atoi` can hold.
bool is_face_corner(std::string_view word) {
    constexpr std::size_t most_digits = 9;
    std::size_t at = 0;
    for (int part = 0; part < 3; ++part) {
        if (at < word.size() && (word[at] == '-' || word[at] == '+')) ++at;
        const std::size_t first_digit = at;
        while (at < word.size() && is_digit(word[at])) ++at;
        if (at - first_digit > most_digits || (part == 0 && at == first_digit)) return false;
        if (at == word.size()) return true;
        if (word[at++] != '/') return false;
    }
    return false;
}

/// Other programs add statements of their own, which are words. "v1" is a vertex that lost its space.
bool could_be_an_extension(std::string_view word) {
    const auto is_letter = [](char byte) { return lower_case(byte) >= 'a' && lower_case(byte) <= 'z'; };
    if (word.size() > 1 && !is_letter(word[1]) && obj_keyword(word.substr(0, 1)) < ObjKeyword::surface)
        return false;
    return is_letter(word[0]);
}

/// Stands between the text and tinyobjloader, which takes any bad number for 0 and checks no index.
///
/// It is the stream that tinyobjloader reads, and hands over one checked statement at a time, so that each
/// callback knows its line. Coordinates stay on this side, since tinyobjloader does not round them correctly.
class ObjScreen : private std::streambuf {
public:
    ObjScreen(TextInput& input, double scale) : name_(input.name()), statements_(input), scale_(scale) {}

    ObjFile parse() {
        tinyobj::callback_t callbacks;
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<ObjScreen*>(self)->add_face({corners, static_cast<std::size_t>(count)});
        };
        callbacks.object_cb = [](void* self, const char* name) {
            static_cast<ObjScreen*>(self)->add_name(name);
        };
        std::istream stream(this);
        stream.exceptions(std::ios::badbit);
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        check_complete();
        file_.unit = statements_.stated_unit();
        return std::move(file_);
    }

private:
    /// A face may name a vertex that comes later in the file.
    struct Promise {
        std::size_t vertices = 0;
        TextPosition position;
    };

    int_type underflow() override {
        handed_.clear();
        while (handed_.empty() && statements_.advance()) screen_statement();
        if (handed_.empty()) return traits_type::eof();
        handed_ += '\n';
        setg(handed_.data(), handed_.data(), handed_.data() + handed_.size());
        return handed_[0];
    }

    void screen_statement() {
        const std::string_view word = statements_.first_word();
        switch (statements_.keyword()) {
            case ObjKeyword::vertex:
                return add_vertex();
            case ObjKeyword::face:
                return screen_face();
            case ObjKeyword::object:
            case ObjKeyword::group:
                // As an object either way, or a group's name would be cut up at its spaces.
                handed_.append("o ").append(statements_.arguments());
                return;
            case ObjKeyword::surface:
                statements_.fail(word, "free-form surfaces cannot be read: export the model as polygons");
            case ObjKeyword::material:
                // No library is opened, so materials are told apart by their names.
                file_.materials.push_back({file_.faces.size(), {stable_hash(statements_.arguments())}});
                return;
            case ObjKeyword::ignored:
                return;
            case ObjKeyword::unknown:
                if (could_be_an_extension(word)) return;
                statements_.fail(word, in_quotes(word) + " is not an OBJ statement" +
                                           (file_.faces.vertices.empty() ? ": is this a scene at all?" : ""));
        }
    }

    void add_vertex() {
        Vec3 vertex{0};
        int count = 0;
        std::string_view bad_extra;
        std::string_view rest = statements_.arguments();
        for (std::string_view word; !(word = take_word(rest)).empty(); ++count) {
            const std::optional<double> number = marks_.read(word, statements_.arguments());
            // A keyword here is a statement that lost its line break.
            if (!number && (count < 3 || obj_keyword(word) != ObjKeyword::unknown))
                statements_.fail(word, why_not_a_number(word));
            if (!number && bad_extra.empty()) bad_extra = word;
            if (count >= 3) continue;
            vertex[count] = *number * scale_;
            if (std::abs(vertex[count]) <= limits::coordinate) continue;
            statements_.fail(word, fmt::format("{} is past the limit of {:.0f} m from the origin",
                                               in_quotes(word), limits::coordinate));
        }
        // A weight, a colour or both may follow. Scanners write nan for a colour that they did not see.
        if (!bad_extra.empty() && (count < 6 || count > 9))
            statements_.fail(bad_extra, why_not_a_number(bad_extra));
        if (count < 3 || count == 5 || count > 9) {
            statements_.fail(statements_.first_word(),
                             fmt::format("a vertex needs 3 coordinates, not {}", count));
        }
        file_.faces.vertices.push_back(vertex);
    }

    void screen_face() {
        corner_words_.clear();
        handed_ += 'f';
        std::string_view rest = statements_.arguments();
        for (std::string_view word; !(word = take_word(rest)).empty();) {
            if (!is_face_corner(word))
                statements_.fail(word, in_quotes(word) + " is not the index of a vertex");
            corner_words_.push_back(word);
            (handed_ += ' ') += word;
        }
        // Old Blender writes a loose edge as a face.
        if (corner_words_.size() == 2) handed_.clear();
        if (corner_words_.size() >= 2) return;
        statements_.fail(statements_.first_word(),
                         fmt::format("a face needs 3 corners or more, not {}", corner_words_.size()));
    }

    std::uint32_t resolve(std::int64_t index, std::string_view word) {
        const std::size_t known = file_.faces.vertices.size();
        if (index == 0) statements_.fail(word, "there is no vertex 0: indices count from 1");
        const std::int64_t vertex = index > 0 ? index - 1 : static_cast<std::int64_t>(known) + index;
        if (vertex < 0) {
            statements_.fail(word,
                             fmt::format("there is no vertex {}: only {} come before it", index, known));
        }
        const auto needed = static_cast<std::size_t>(vertex) + 1;
        if (needed > known && (promises_.empty() || needed > promises_.back().vertices)) {
            // Counting columns for each corner of a huge face would be quadratic.
            const bool short_face = corner_words_.size() < 100;
            promises_.push_back(
                {needed, short_face ? statements_.position_of(word) : TextPosition{statements_.line()}});
        }
        return static_cast<std::uint32_t>(vertex);
    }

    [[nodiscard]] std::uint32_t vertex_count() const {
        return static_cast<std::uint32_t>(file_.faces.vertices.size());
    }

    void add_face(std::span<const tinyobj::index_t> corners) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            file_.faces.corners.push_back(resolve(corners[i].vertex_index, corner_words_[i]));
        }
        if (!file_.objects.empty() && file_.objects.back().first_face == file_.faces.size())
            file_.objects.back().end_vertex = vertex_count();
        try {
            file_.faces.end_face();
        } catch (const Error& error) {
            statements_.fail(statements_.first_word(), error.cause());
        }
        file_.face_lines.push_back(statements_.line());
    }

    void add_name(const char* name) {
        const std::string_view arguments = statements_.arguments();
        const TextPosition start = statements_.position_of(statements_.first_word());
        const TextPosition end = statements_.position_of(arguments.substr(arguments.size()));
        std::vector<ObjName>& names =
            statements_.keyword() == ObjKeyword::object ? file_.objects : file_.groups;
        names.push_back({name,
                         file_.faces.size(),
                         {start.line, start.column, end.line, end.column},
                         vertex_count(),
                         vertex_count()});
    }

    void check_complete() const {
        const std::size_t known = file_.faces.vertices.size();
        for (const auto& [vertices, position] : promises_) {
            if (vertices <= known) continue;
            throw Error(name_, position.line, position.column,
                        fmt::format("there is no vertex {}: the file has {}", vertices, known));
        }
        if (file_.faces.size() > 0) return;
        throw Error(name_, 0, 0,
                    known > 0 ? "the file has vertices but no faces"
                              : "this is neither JSON nor an OBJ file with faces");
    }

    std::string name_;
    ObjStatements statements_;
    double scale_;
    DecimalMarks marks_;
    std::string handed_;
    std::vector<std::string_view> corner_words_;
    std::vector<Promise> promises_;
    ObjFile file_;
};

}  // namespace

ObjFile parse_obj(TextInput& input, double scale) {
    return ObjScreen(input, scale).parse();
}

}  // namespace plumb
