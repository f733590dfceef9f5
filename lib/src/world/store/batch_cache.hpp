#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

namespace plumb {

struct ObjectRows;
struct SceneIndex;

/// What batches of queries derive from a whole world. An edit only marks it as outdated, since even freeing
/// it takes longer in a larger scene. The next batch that needs it makes it again.
struct BatchCache {
    template <class Value>
    struct Entry {
        std::mutex making;
        std::shared_ptr<const Value> value;
        bool is_current = false;
    };

    Entry<ObjectRows> rows;
    Entry<SceneIndex> index;
    std::size_t asked_without_index = 0;  ///< Rays and points since the last edit. Under `index.making`.

    void outdate() {
        rows.is_current = index.is_current = false;
        asked_without_index = 0;
    }
};

}  // namespace plumb
