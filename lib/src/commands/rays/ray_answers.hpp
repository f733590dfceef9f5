#pragma once

#include <cstdint>
#include <optional>
#include <plumb/streams.hpp>
#include <span>
#include <string>
#include <vector>

#include "base/json_writer.hpp"

namespace plumb {

/// What a batch of rays hit, worked out on all threads.
class RayAnswers {
public:
    /// With `all`, every crossing rather than the nearest.
    RayAnswers(const World& world, std::span<const Ray> rays, const Filter& filter, bool all);

    /// The members of one ray's result, into an open object.
    void write_members(JsonWriter& json, std::size_t ray) const;
    /// One ray's part of a report. `number` is its place in the whole run.
    void append(std::string& out, RayFormat format, std::size_t ray, std::uint64_t number) const;

private:
    [[nodiscard]] std::span<const RayHit> hits_of(std::size_t ray) const;

    bool all_;
    std::vector<std::optional<RayHit>> nearest_;
    std::vector<std::vector<RayHit>> crossings_;
};

/// What comes before the first ray of a report, and after the last.
std::string_view ray_report_start(RayFormat format);
std::string_view ray_report_end(RayFormat format);

}  // namespace plumb
