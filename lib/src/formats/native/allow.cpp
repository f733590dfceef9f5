#include "formats/native/allow.hpp"

namespace plumb {

Allow read_allow(Fields& fields) {
    Allow allow;
    fields.read("rule", allow.rule);
    fields.read("match", allow.match);
    fields.read("reason", allow.reason);
    if (const auto pair = fields.optional<std::vector<Selector>>("between")) {
        if (pair->size() == 2) allow.between = {pair->front(), pair->back()};
        if (pair->size() != 2) fields.report("\"between\" must be two selectors", fields.object()["between"]);
    }
    if (allow.match.has_value() == allow.between.has_value()) {
        fields.report(R"(an "allow" entry needs either "match" or "between")");
    }
    return allow;
}

void write_allow(JsonWriter& json, const Allow& allow) {
    json.begin_object(JsonWriter::Layout::one_line);
    if (allow.rule) json.key("rule").string(name_of(*allow.rule));
    if (allow.match) json.key("match").string(to_string(*allow.match));
    if (allow.between)
        json.key("between").strings({to_string(allow.between->at(0)), to_string(allow.between->at(1))});
    if (!allow.reason.empty()) json.key("reason").string(allow.reason);
    json.end_object();
}

}  // namespace plumb
