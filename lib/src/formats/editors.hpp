#pragma once

#include "formats/change.hpp"
#include "formats/text/saved_text.hpp"

namespace plumb {

/// The splices that make `changes` in the file which their sources count in, in order and not overlapping.
/// Throws `Error` if one of them cannot be written there.
std::vector<Splice> edit_source(SourceFormat format, SavedText& file, std::vector<Change> changes);

}  // namespace plumb
