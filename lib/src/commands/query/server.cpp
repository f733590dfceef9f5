#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/output.hpp"
#include "commands/query/service.hpp"
#include "commands/stopwatch.hpp"
#include "formats/text/line_reader.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

struct QueryOp {
    std::string_view name;
    void (*serve)(QueryService&, Fields&, JsonWriter&);
};

constexpr std::array<QueryOp, 16> query_ops{{
    {"raycast", ops::raycast},
    {"nearest", ops::nearest},
    {"objects", ops::objects},
    {"overlap", ops::overlap},
    {"below", ops::below},
    {"slabElevation", ops::slab_elevation},
    {"canPlaceOnFloor", ops::can_place_on_floor},
    {"canPlaceOnWall", ops::can_place_on_wall},
    {"canPlaceOnCeiling", ops::can_place_on_ceiling},
    {"create", ops::create},
    {"update", ops::update},
    {"delete", ops::remove},
    {"setBlock", ops::set_block},
    {"check", ops::check},
    {"elevations", ops::elevations},
    {"save", ops::save},
}};

const QueryOp& op_of(Fields& request) {
    std::array<std::string_view, query_ops.size()> names;
    std::transform(query_ops.begin(), query_ops.end(), names.begin(),
                   [](const QueryOp& op) { return op.name; });
    if (const std::optional<std::size_t> index = request.choice("op", names)) return query_ops[*index];
    request.report_missing("op");
    throw Error(request.problem()->message);
}

void begin_answer(JsonWriter& answer, bool ok, JsonValue tag) {
    answer.begin_object().key("ok").boolean(ok);
    if (tag.type() != JsonType::absent) tag.write(answer.key("tag"));
}

/// Blank lines and comments get no answer.
bool holds_request(const Line& line) {
    const std::string_view text = without_blanks(line.text);
    return line.too_long || !(text.empty() || text.starts_with('#') || text.starts_with("//"));
}

class QueryServer {
public:
    explicit QueryServer(QueryService& service) : service_(service) {}

    /// The answer, with its newline. It lasts until the next call.
    std::string_view answer(const Line& line) {
        JsonValue tag;
        try {
            Fields request(parse(line));
            tag = request.take("tag");
            serve(request, tag);
        } catch (const Error& error) {
            text_.clear();
            JsonWriter refusal(text_);
            begin_answer(refusal, false, tag);
            refusal.key("error").string(error.what()).end_object();
        }
        return text_ += '\n';
    }

    [[nodiscard]] double seconds() const { return seconds_; }

private:
    JsonValue parse(const Line& line) {
        if (line.too_long) throw Error(line_limit_message());
        try {
            return document_.read(line.text);
        } catch (const Error& error) {
            throw Error(fmt::format("line {}, column {}: {}", line.number, error.column(), error.cause()));
        }
    }

    void serve(Fields& request, JsonValue tag) {
        const Stopwatch stopwatch(seconds_);
        text_.clear();
        JsonWriter json(text_);
        begin_answer(json, true, tag);
        op_of(request).serve(service_, request, json);
        json.end_object();
    }

    QueryService& service_;
    JsonDocument document_;
    std::string text_;
    double seconds_ = 0;
};

}  // namespace

double serve_queries(QueryService& service, TextInput& input, std::ostream& out) {
    QueryServer server(service);
    LineReader lines(input);
    while (const std::optional<Line> line = lines.next()) {
        if (holds_request(*line)) write_checked(out, server.answer(*line));
        if (!lines.ready()) flush_checked(out);
    }
    flush_checked(out);
    return server.seconds();
}

StreamResult serve_queries(World& world, const std::string& path, std::ostream& out,
                           const QueryOptions& options) {
    QueryService service(world, options);
    TextInput input = TextInput::open(path, InputKind::dialogue);
    return {serve_queries(service, input, out)};
}

}  // namespace plumb
