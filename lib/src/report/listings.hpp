#pragma once

#include <cstddef>
#include <functional>
#include <plumb/check.hpp>
#include <plumb/world.hpp>
#include <string>

#include "base/json_writer.hpp"
#include "report/printer.hpp"
#include "world/queries/inventory.hpp"

/// What `objects`, `elevations`, `below` and `rules` print.
namespace plumb {

/// Gives an object's name, or its id if it has none.
using NameOf = std::function<std::string(const std::string& id)>;

void write_objects_text(Printer& out, const std::vector<SolidObject>& objects,
                        std::optional<SceneKind> kind = {});
void write_solid_object(JsonWriter& json, const SolidObject& solid);
void write_objects_json(Printer& out, const std::vector<SolidObject>& objects,
                        std::optional<SceneKind> kind = {});

void write_elevations_text(Printer& out, const Elevations& elevations, const NameOf& name);
void write_elevations_json(Printer& out, const Elevations& elevations);

/// These two take results one at a time, since there may be millions.
class BelowText {
public:
    BelowText(Printer& out, NameOf name) : out_(out), name_(std::move(name)) {}
    void add(const Below& result);
    void end();

private:
    Printer& out_;
    NameOf name_;
    std::size_t supported_ = 0;
    std::size_t unsupported_ = 0;
};

class BelowJson {
public:
    explicit BelowJson(Printer& out);
    void add(const Below& result);
    void end();

private:
    Printer& out_;
    JsonWriter json_;
};

void write_rule_list(Printer& out);
void write_rule_page(Printer& out, const RuleInfo& info);

}  // namespace plumb
