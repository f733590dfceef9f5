#include "report/page/embedding.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace plumb {

Embedding::Embedding(std::span<const SceneFinding> listed) : shares_(listed.size()) {
    std::vector<const CloseUp*> close_ups(listed.size());
    for (std::size_t i = 0; i < listed.size(); ++i) {
        const SceneReport* const scene = listed[i].scene;
        const Finding* const finding = listed[i].finding;
        if (finding == nullptr || !scene->close_ups) continue;
        const auto found = scene->close_ups->by_finding.find(close_up_key(*finding));
        if (found != scene->close_ups->by_finding.end() && !found->second) continue;
        shares_[i].extent = Extent::left_out;
        if (found != scene->close_ups->by_finding.end()) close_ups[i] = &*found->second;
    }
    // All findings get their own objects, and then their nearest surroundings, before any gets the rest.
    constexpr std::size_t nearest = 16;
    for (const std::size_t most_records : {std::size_t{0}, nearest, close_up_budget}) {
        for (std::size_t i = 0; i < listed.size(); ++i) {
            const CloseUp* own = close_ups[i];
            if (own == nullptr || !take(*listed[i].scene, own->essentials)) continue;
            taken_[listed[i].scene][own->view] = true;
            std::size_t next = 0;
            while (next < std::min(own->surroundings.size(), most_records) &&
                   take(*listed[i].scene, {&own->surroundings[next], 1}))
                ++next;
            shares_[i] = {own->is_whole && next == own->surroundings.size() ? Extent::whole : Extent::in_part,
                          own->view};
        }
    }
}

bool Embedding::take(const SceneReport& scene, std::span<const RecordId> records) {
    constexpr std::size_t bytes_of_a_key = 10;
    const std::vector<std::string>& texts = scene.close_ups->records;
    std::vector<bool>& taken = taken_[&scene];
    taken.resize(texts.size());
    std::vector<RecordId> added;
    std::size_t bytes = bytes_;
    for (const RecordId record : records) {
        if (taken[record]) continue;
        taken[added.emplace_back(record)] = true;
        bytes += texts[record].size() + bytes_of_a_key;
    }
    const bool fits = bytes <= close_up_budget;
    for (const RecordId record : added) taken[record] = fits;
    if (fits) bytes_ = bytes;
    return fits;
}

std::string Embedding::note() const {
    std::string losses;
    for (const Extent extent : {Extent::left_out, Extent::in_part}) {
        const auto count = static_cast<std::size_t>(std::count_if(
            shares_.begin(), shares_.end(), [&](const Share& share) { return share.extent == extent; }));
        if (count == 0) continue;
        losses += fmt::format("{}{} {} {}", losses.empty() ? "" : ", and ", counted(count, "finding"),
                              count == 1 ? "has" : "have",
                              extent == Extent::left_out ? "no close-up" : "only part of a close-up");
    }
    return losses.empty() ? ""
                          : fmt::format("To keep the page's 3D shapes within {} MB, {}.",
                                        close_up_budget / 1'000'000, losses);
}

void Embedding::write(Printer& out, const SceneReport& scene, std::size_t number) const {
    const auto taken = taken_.find(&scene);
    if (taken == taken_.end()) return;
    out.print(R"(<script type="application/json" id="records-{}">{{)", number);
    const char* comma = "";
    for (RecordId record = 0; record < taken->second.size(); ++record) {
        if (taken->second[record])
            out.print("{}\"{}\":{}", std::exchange(comma, ",\n"), record, scene.close_ups->records[record]);
    }
    out.write("}</script>\n");
}

}  // namespace plumb
