#pragma once

namespace plumb {

/// The version of the native format that is written, and the highest that is read.
inline constexpr int native_version = 1;

}  // namespace plumb
