#pragma once

#define TINYGLTF_NO_FS
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
// A program that links plumb may well have a tinygltf of its own, of another version.
#define tinygltf plumb_tinygltf
#include <tiny_gltf.h>
#undef tinygltf

#include <string>
#include <string_view>

namespace plumb {

namespace tinygltf = ::plumb_tinygltf;

/// Two of tinygltf's decoders that its header does not declare. Base64 ends at the first foreign character.
std::string decoded_base64(std::string_view text);
std::string decoded_uri(std::string_view uri);

}  // namespace plumb
