#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <plumb/files.hpp>
#include <string>
#include <typeindex>

namespace plumb {

struct GltfModel;

class MeshCache {
public:
    /// The mesh in the file at `path`. Each file is read once, however its path is spelt.
    /// Throws `Error`, which names `path`, if it cannot be used; the next call then tries again.
    std::shared_ptr<const Mesh> load(const std::string& path);
    /// The same for a glTF file with its nodes kept apart.
    std::shared_ptr<const GltfModel> load_model(const std::string& path);
    /// Makes `load` of the mesh's own path give this mesh, unless it gives another already.
    void adopt(const std::shared_ptr<const Mesh>& mesh);

    /// What `make` returns, which is called once for each type and key. If it throws, the next call tries
    /// again. It may ask for other things, but never for its own.
    template <class Value, class Make>
    std::shared_ptr<const Value> once(const std::string& key, const Make& make) {
        Entry& entry = entry_for(typeid(Value), key);
        const std::lock_guard lock(entry.making);
        if (!entry.value) entry.value = std::shared_ptr<const Value>(make());
        return std::static_pointer_cast<const Value>(entry.value);
    }

    /// By real path: the bytes that instanced scenes are taken to hold, in place of those on the disk. Set it
    /// before the first load.
    std::map<std::string, std::shared_ptr<const std::string>> drafts;

private:
    struct Entry {
        std::mutex making;
        std::shared_ptr<const void> value;
    };
    Entry& entry_for(std::type_index type, const std::string& key);

    std::mutex mutex_;
    std::map<std::pair<std::type_index, std::string>, Entry> entries_;
};

/// The absolute form of `path`, with links followed as far as it exists.
std::filesystem::path real_path_of(const std::filesystem::path& path);

}  // namespace plumb
