#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <plumb/runtime.hpp>
#include <sstream>
#include <string>
#include <string_view>

namespace plumb::testing {

inline std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

/// A new empty folder that is removed with its owner.
class ScratchFolder {
public:
    ScratchFolder() {
        std::string pattern = std::filesystem::temp_directory_path() / "plumb-test-XXXXXX";
        if (::mkdtemp(pattern.data()) == nullptr) throw Error("cannot make a scratch folder");
        root_ = std::filesystem::canonical(pattern);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    [[nodiscard]] std::string path(std::string_view name) const { return root_ / name; }
    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) {
        std::filesystem::create_directories((root_ / name).parent_path());
        std::ofstream(root_ / name, std::ios::binary) << bytes;
        return path(name);
    }

private:
    std::filesystem::path root_;
};

/// What the `Error` that `work` throws says, or "no error".
template <class Work>
std::string error_from(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace plumb::testing

/// Shows both texts when it fails.
#define CHECK_SAYS(text, words)                        \
    do {                                               \
        const std::string said(text);                  \
        const std::string wanted(words);               \
        INFO(said, "\n  should say: ", wanted);        \
        CHECK(said.find(wanted) != std::string::npos); \
    } while (false)
