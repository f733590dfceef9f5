#include "report/fingerprint.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"

namespace plumb {

Fingerprint fingerprint_of(const Finding& finding, std::string_view scene_key) {
    std::uint64_t hash = stable_hash(name_of(finding.rule));
    // Each part's length goes in before it, so that "ab", "c" differs from "a", "bc".
    const auto add = [&](std::string_view part) { hash = stable_hash(part, mix_bits(hash ^ part.size())); };
    add(scene_key);
    for (const std::string& id : finding.ids) add(id);
    return Fingerprint{mix_bits(hash)};
}

std::string to_string(Fingerprint fingerprint) {
    return fmt::format("{:016x}", static_cast<std::uint64_t>(fingerprint));
}

}  // namespace plumb
