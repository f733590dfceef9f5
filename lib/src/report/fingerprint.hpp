#pragma once

#include <cstdint>
#include <plumb/check.hpp>
#include <string>
#include <string_view>

namespace plumb {

/// Knows a finding from one run to the next. Baselines hold it, so the way it is made must never change.
enum class Fingerprint : std::uint64_t {};

/// Rests on the rule, the ids and the `scene_key` alone.
Fingerprint fingerprint_of(const Finding& finding, std::string_view scene_key);

/// 16 hexadecimal digits.
std::string to_string(Fingerprint fingerprint);

}  // namespace plumb
