#pragma once

#include "base/json_writer.hpp"
#include "commands/rays/ray_answers.hpp"

namespace plumb {

/// Puts the answers of a run into its format. It refers to the world.
class RayWriter {
public:
    /// Throws `Error` if the options do not go together.
    RayWriter(const World& world, const RayMaker& maker, const RayOptions& options);

    [[nodiscard]] Detail detail() const { return detail_for(fields_); }

    /// What comes before the first answer, and after the last. Only an array needs its number of `records`.
    [[nodiscard]] std::string start(std::uint64_t records) const;
    [[nodiscard]] std::string_view end() const;
    /// The answers from `begin` up to `end`. `first` is the place of answer 0 in the whole run.
    void append(std::string& out, const RayAnswers& answers, std::size_t begin, std::size_t end,
                std::uint64_t first) const;
    /// The members of one result, into an open object.
    void write_members(JsonWriter& json, std::span<const Hit> hits, std::uint64_t number) const;

private:
    void write_hit_members(JsonWriter& json, const Hit& hit) const;
    void append_csv_row(std::string& out, const Hit& hit, std::uint64_t number) const;
    void append_text_row(std::string& out, const Hit& hit, std::uint64_t number) const;
    void append_records(std::string& out, const RayAnswers& answers, std::size_t begin, std::size_t end,
                        std::uint64_t first) const;

    const WorldState& world_;
    RayFormat format_;
    bool is_for_points_;
    bool lists_all_;
    std::string_view unit_;
    std::vector<RayField> fields_;
    std::shared_ptr<const ObjectRows> rows_;  ///< Null unless a field needs it.
};

}  // namespace plumb
