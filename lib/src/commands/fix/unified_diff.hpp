#pragma once

#include <span>

#include "report/printer.hpp"

namespace plumb {

/// Bytes of an old text, and those of a new one that took their place.
struct Replacement {
    std::size_t old_start = 0;
    std::size_t old_end = 0;
    std::size_t new_start = 0;
    std::size_t new_end = 0;
};

/// `replacements` are in order, and the two texts are the same between them.
void print_unified_diff(Printer& out, const std::string& path, std::string_view before,
                        std::string_view after, std::span<const Replacement> replacements);

}  // namespace plumb
