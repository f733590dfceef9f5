#include "index/triangles/sah_split.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/parallel.hpp"
#include "index/triangles/wide_tree.hpp"

// Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies" (2007).
namespace plumb::mesh_index {
namespace {

constexpr int most_bins = 32;
constexpr int key_count = 4;
constexpr int size_key = 3;
constexpr std::size_t triangles_per_binning_job = 32768;

/// Spreads the range of each key over bins.
class Binning {
public:
    explicit Binning(const TriangleGroup& group)
        : count_(static_cast<int>(std::min<std::size_t>(most_bins, 6 + group.triangles.size() / 16))),
          first_(group.keys.low) {
        const Float4 range = group.keys.high - group.keys.low;
        scale_ = all_four(static_cast<float>(count_) * 0.999F) / higher(range, all_four(1e-30F));
    }
    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] Int4 bins_of(Float4 keys) const {
        return __builtin_convertvector((keys - first_) * scale_, Int4);
    }

private:
    int count_;
    Float4 first_;
    Float4 scale_;
};

struct Bins {
    std::array<std::array<BuildBox, key_count>, most_bins> boxes;
    std::array<std::array<std::int32_t, key_count>, most_bins> counts;

    void fill(const Binning& binning, std::span<const BoxedTriangle> triangles) {
        for (int bin = 0; bin < binning.count(); ++bin) {
            boxes[bin].fill(BuildBox::empty());
            counts[bin].fill(0);
        }
        for (const BoxedTriangle& triangle : triangles) {
            const Int4 bins = binning.bins_of(triangle.keys());
            const BuildBox box = triangle.box();
            for (int key = 0; key < key_count; ++key) add(bins[key], key, box, 1);
        }
    }
    void add(int bin, int key, const BuildBox& box, std::int32_t count) {
        boxes[bin][key].add(box);
        counts[bin][key] += count;
    }
};

void fill_bins(Bins& bins, const Binning& binning, std::span<const BoxedTriangle> triangles) {
    constexpr std::size_t job = triangles_per_binning_job;
    if (triangles.size() < 4 * job) return bins.fill(binning, triangles);
    std::vector<Bins> parts((triangles.size() + job - 1) / job);
    parallel_for(triangles.size(), job, [&](std::size_t begin, std::size_t end) {
        parts[begin / job].fill(binning, triangles.subspan(begin, end - begin));
    });
    bins.fill(binning, {});
    for (const Bins& part : parts) {
        for (int bin = 0; bin < binning.count(); ++bin) {
            for (int key = 0; key < key_count; ++key)
                bins.add(bin, key, part.boxes[bin][key], part.counts[bin][key]);
        }
    }
}

/// One side of a cut for each key, growing bin by bin.
class Sweep {
public:
    explicit Sweep(unsigned per_leaf) : leaf_bits_(std::countr_zero(per_leaf)) {
        boxes_.fill(BuildBox::empty());
    }

    /// Takes in a bin and gives each side's cost: its exposure times the leaves it needs. An empty side's is
    /// NaN.
    Float4 take(const Bins& bins, int bin) {
        counts_ += std::bit_cast<Int4>(bins.counts[bin]);
        std::array<Float4, key_count> sizes;
        for (int key = 0; key < key_count; ++key) {
            boxes_[key].add(bins.boxes[bin][key]);
            sizes[key] = boxes_[key].high - boxes_[key].low;
        }
        const auto along = [&](int axis) {
            return Float4{sizes[0][axis], sizes[1][axis], sizes[2][axis], sizes[3][axis]};
        };
        const Float4 leaves =
            __builtin_convertvector((counts_ + ((1 << leaf_bits_) - 1)) >> leaf_bits_, Float4);
        return box_exposure(along(0), along(1), along(2)) * leaves;
    }

private:
    std::array<BuildBox, key_count> boxes_;
    Int4 counts_{};
    int leaf_bits_;
};

struct Cut {
    int key;
    int first_high_bin;
};

std::optional<Cut> cheapest_cut(const Bins& bins, int count, unsigned per_leaf) {
    std::array<Float4, most_bins> high_costs;
    Sweep high(per_leaf);
    for (int bin = count - 1; bin > 0; --bin) high_costs[bin] = high.take(bins, bin);

    Sweep low(per_leaf);
    Float4 least = BuildBox::empty().low;
    Int4 best_bins{};
    for (int bin = 1; bin < count; ++bin) {
        const Float4 cost = low.take(bins, bin - 1) + high_costs[bin];
        best_bins = cost < least ? Int4{bin, bin, bin, bin} : best_bins;
        least = lower(cost, least);
    }
    int best = 0;
    for (int key = 1; key < key_count; ++key) best = least[key] < least[best] ? key : best;
    if (best_bins[best] == 0) return std::nullopt;
    return Cut{best, best_bins[best]};
}

/// Takes out a few triangles that span much of the group. The heuristic weighs by count and so overlooks
/// them, though each would swell every box on its way down.
std::optional<Cut> cut_off_giants(const TriangleGroup& group, const Binning& binning, const Bins& bins) {
    const Float4 size = group.box.high - group.box.low;
    const float giant = (size[0] + size[1] + size[2]) / 4;
    if (giant <= group.keys.low[size_key] || giant >= group.keys.high[size_key]) return std::nullopt;
    const int first_bin =
        binning.bins_of(Float4{group.keys.low[0], group.keys.low[1], group.keys.low[2], giant})[size_key] + 1;
    std::size_t giants = 0;
    for (int bin = first_bin; bin < binning.count(); ++bin) giants += bins.counts[bin][size_key];
    if (giants == 0 || giants > group.triangles.size() / 64) return std::nullopt;
    return Cut{size_key, first_bin};
}

/// Swaps every triangle, needed or not, as that is quicker than a branch that cannot be guessed.
std::size_t move_low_side_first(std::span<BoxedTriangle> triangles, const Binning& binning, const Cut& cut) {
    std::size_t low_count = 0;
    for (BoxedTriangle& place : triangles) {
        const BoxedTriangle triangle = place;
        place = triangles[low_count];
        triangles[low_count] = triangle;
        low_count += static_cast<std::size_t>(binning.bins_of(triangle.keys())[cut.key] < cut.first_high_bin);
    }
    return low_count;
}

std::array<TriangleGroup, 2> split_at(const TriangleGroup& group, std::size_t count) {
    return {measure_group(group.triangles.first(count)), measure_group(group.triangles.subspan(count))};
}

}  // namespace

TriangleGroup measure_group(std::span<BoxedTriangle> triangles) {
    BuildBox box = BuildBox::empty();
    BuildBox keys = BuildBox::empty();
    for (const BoxedTriangle& triangle : triangles) {
        box.add(triangle.box());
        keys.add({triangle.keys(), triangle.keys()});
    }
    return {triangles, box, keys};
}

std::array<TriangleGroup, 2> split_by_area(const TriangleGroup& group, unsigned per_leaf) {
    const Binning binning(group);
    Bins bins;
    fill_bins(bins, binning, group.triangles);
    std::optional<Cut> cut = cut_off_giants(group, binning, bins);
    if (!cut) cut = cheapest_cut(bins, binning.count(), per_leaf);
    if (!cut) return split_in_half(group);
    return split_at(group, move_low_side_first(group.triangles, binning, *cut));
}

std::array<TriangleGroup, 2> split_in_half(const TriangleGroup& group) {
    const std::size_t leaves = (group.triangles.size() + tree_width - 1) / tree_width;
    return split_at(group, leaves > 1 ? leaves / 2 * tree_width : group.triangles.size() / 2);
}

}  // namespace plumb::mesh_index
