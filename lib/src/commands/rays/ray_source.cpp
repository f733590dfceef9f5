#include "commands/rays/ray_source.hpp"

#include <fmt/format.h>

#include <plumb/runtime.hpp>

#include "commands/rays/ray_file.hpp"
#include "formats/npy/npy_table.hpp"

namespace plumb {
namespace {

class RayArray final : public RaySource {
public:
    RayArray(ByteInput& input, const RayMaker& maker)
        : input_(input),
          maker_(maker),
          table_(
              input, maker.least_numbers(), maker.most_numbers(),
              fmt::format("must be {}: {}", maker.probe() == ProbeKind::point ? "(N, 3)" : "(N, 6) or (N, 7)",
                          maker.form())) {}

    void read(std::size_t most, std::vector<Ray>& rays) override {
        constexpr std::size_t rows_that_stay_in_cache = 1024;
        const std::size_t columns = table_.columns();
        rays.clear();
        do {
            table_.read(std::min(most - rays.size(), rows_that_stay_in_cache), numbers_);
            try {
                for (std::size_t at = 0; at < numbers_.size(); at += columns, ++row_) {
                    const double* given = &numbers_[at];
                    const auto or_none = [&](std::size_t n) { return n < columns ? given[n] : infinity; };
                    rays.push_back(maker_.ray_of(
                        {given[0], given[1], given[2], or_none(3), or_none(4), or_none(5), or_none(6)}));
                }
            } catch (const Error& error) {
                input_.fail(fmt::format("row {}: {}", row_, error.cause()));
            }
        } while (!numbers_.empty() && rays.size() < most);
    }

    [[nodiscard]] std::optional<std::uint64_t> count() const override { return table_.rows(); }

private:
    ByteInput& input_;
    RayMaker maker_;
    NpyTable table_;
    std::vector<double> numbers_;
    std::uint64_t row_ = 0;
};

}  // namespace

std::unique_ptr<RaySource> ray_source_for(ByteInput& input, const RayMaker& maker) {
    if (holds_npy(input)) return std::make_unique<RayArray>(input, maker);
    if (input.name().ends_with(".npz")) input.fail("an .npz holds several arrays; write one with numpy.save");
    return std::make_unique<RayFile>(input, maker);
}

void RayList::read(std::size_t most, std::vector<Ray>& rays) {
    const std::span<const Ray> part = std::span(rays_).subspan(next_, std::min(most, rays_.size() - next_));
    rays.assign(part.begin(), part.end());
    next_ += part.size();
}

}  // namespace plumb
