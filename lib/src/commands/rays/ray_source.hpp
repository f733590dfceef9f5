#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "commands/rays/ray_checks.hpp"
#include "formats/byte_input.hpp"

namespace plumb {

/// Where the rays or points of a run come from.
class RaySource {
public:
    virtual ~RaySource() = default;
    /// Replaces `rays` with the next ones: `most` of them, or fewer if more would have to be waited for.
    /// None means the end. A bad one throws `Error` with its place.
    virtual void read(std::size_t most, std::vector<Ray>& rays) = 0;
    /// How many there are in all, if that is known beforehand.
    [[nodiscard]] virtual std::optional<std::uint64_t> count() const { return std::nullopt; }
};

/// Text or an array, told apart by content. `input` must outlive the result.
std::unique_ptr<RaySource> ray_source_for(ByteInput& input, const RayMaker& maker);

/// Rays that are at hand.
class RayList final : public RaySource {
public:
    explicit RayList(std::vector<Ray> rays) : rays_(std::move(rays)) {}

    void read(std::size_t most, std::vector<Ray>& rays) override;
    [[nodiscard]] std::optional<std::uint64_t> count() const override { return rays_.size(); }

private:
    std::vector<Ray> rays_;
    std::size_t next_ = 0;
};

}  // namespace plumb
