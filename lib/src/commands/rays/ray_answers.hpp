#pragma once

#include <span>
#include <string>
#include <vector>

#include "commands/rays/ray_fields.hpp"

namespace plumb {

/// Answers the rays or points of a run, a batch at a time and on all threads. It refers to the world and the
/// options.
class RayAnswers {
public:
    /// `count` is how many are to be expected in all.
    RayAnswers(const World& world, const RayMaker& maker, const RayOptions& options, Detail detail,
               std::uint64_t count);

    /// Builds now the indexes that `answer` would wait for.
    void prepare();
    /// Replaces the answers.
    void answer(std::span<const Ray> rays);

    [[nodiscard]] std::size_t size() const { return lists_all_ ? crossings_.size() : nearest_.size(); }
    /// In the axes that the run was given in. A ray that hits nothing has one miss, so it is never empty.
    [[nodiscard]] std::span<const Hit> hits_of(std::size_t ray) const {
        return lists_all_ ? std::span(crossings_[ray]) : std::span(&nearest_[ray], 1);
    }

private:
    void express_as_given(std::span<Hit> hits) const;

    const WorldState& world_;
    RayMaker maker_;
    const Filter& filter_;
    bool lists_all_;
    Detail detail_;
    QueryBatch batch_;
    std::vector<Vec3> points_;
    std::vector<Hit> nearest_;
    std::vector<std::vector<Hit>> crossings_;
};

}  // namespace plumb
