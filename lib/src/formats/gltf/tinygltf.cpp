// Its writer needs this even with no file system, and does not include it.
#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#include "formats/gltf/tinygltf.hpp"

namespace plumb {

std::string decoded_base64(std::string_view text) {
    return tinygltf::base64_decode(std::string(text));
}

std::string decoded_uri(std::string_view uri) {
    // tinygltf takes a plus for a space, which holds in a web form and not in a path.
    std::string escaped;
    for (const char letter : uri) escaped += letter == '+' ? "%2B" : std::string(1, letter);
    return tinygltf::dlib::urldecode(escaped);
}

}  // namespace plumb
