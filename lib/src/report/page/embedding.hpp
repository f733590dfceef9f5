#pragma once

#include <span>

#include "report/close_ups/close_ups.hpp"
#include "report/report.hpp"

namespace plumb {

/// Chooses which of the scenes' close-ups a page holds, within its budget.
class Embedding {
public:
    enum class Extent : std::uint8_t { no_place, left_out, in_part, whole };
    struct Share {
        Extent extent = Extent::no_place;
        RecordId view = 0;
    };

    /// `listed` is worst first. Its findings may be null.
    explicit Embedding(std::span<const SceneFinding> listed);

    [[nodiscard]] const Share& share_of(std::size_t index) const { return shares_[index]; }
    /// A sentence on what the budget left out; empty if nothing.
    [[nodiscard]] std::string note() const;
    /// A script element with the chosen records of `scene`, if it has any.
    void write(Printer& out, const SceneReport& scene, std::size_t number) const;

private:
    /// All of them or, if that would pass the budget, none.
    bool take(const SceneReport& scene, std::span<const RecordId> records);

    std::vector<Share> shares_;
    std::unordered_map<const SceneReport*, std::vector<bool>> taken_;
    std::size_t bytes_ = 0;
};

}  // namespace plumb
