// Its writer needs this even with no file system, and does not include it.
#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#include "formats/gltf/tinygltf.hpp"

namespace plumb {

std::string decoded_base64(std::string_view text) {
    return tinygltf::base64_decode(std::string(text));
}

std::string decoded_uri(std::string_view uri) {
    // tinygltf takes a plus for a space, which holds in a web form and not in a path, and any percent sign
    // for an escape.
    const auto is_hex = [&](std::size_t at) {
        return at < uri.size() && std::isxdigit(static_cast<unsigned char>(uri[at])) != 0;
    };
    std::string escaped;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const bool is_bare = uri[at] == '%' && !(is_hex(at + 1) && is_hex(at + 2));
        escaped += uri[at] == '+' ? "%2B" : is_bare ? "%25" : uri.substr(at, 1);
    }
    return tinygltf::dlib::urldecode(escaped);
}

}  // namespace plumb
