#include "formats/labels_pool.hpp"

#include "base/hash.hpp"

namespace plumb {

std::shared_ptr<const Labels> LabelsPool::share(const Labels& labels) {
    if (labels.name.empty() && labels.layer.empty() && labels.tags.empty() && labels.metadata.empty())
        return {};
    std::uint64_t hash = stable_hash(labels.metadata, stable_hash(labels.layer, stable_hash(labels.name)));
    for (const std::string& tag : labels.tags) hash = stable_hash(tag, hash);
    std::shared_ptr<const Labels>& slot = recent_[mix_bits(hash) % recent_.size()];
    const bool known = slot && slot->name == labels.name && slot->layer == labels.layer &&
                       slot->tags == labels.tags && slot->metadata == labels.metadata;
    if (!known) slot = std::make_shared<const Labels>(labels);
    return slot;
}

}  // namespace plumb
