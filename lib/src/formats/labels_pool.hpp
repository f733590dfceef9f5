#pragma once

#include <array>
#include <memory>
#include <plumb/scene.hpp>

namespace plumb {

/// Lets objects that say the same share their `Labels`. It remembers a fixed number of recent ones, so a
/// scene in which every name differs pays nothing for it.
class LabelsPool {
public:
    /// Null for labels that say nothing. `labels` is copied only if it is new, so the caller can reuse it.
    std::shared_ptr<const Labels> share(const Labels& labels);

private:
    std::array<std::shared_ptr<const Labels>, 2048> recent_;
};

}  // namespace plumb
