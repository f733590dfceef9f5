#include "formats/editors.hpp"

#include <algorithm>
#include <cassert>

#include "formats/godot/editor.hpp"
#include "formats/native/scene_editor.hpp"
#include "formats/pascal/editor.hpp"

namespace plumb {

std::vector<Splice> edit_source(SourceFormat format, SavedText& file, std::vector<Change> changes) {
    assert(format != SourceFormat::none);
    std::sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) {
        return std::pair(a.source.line, a.source.column) < std::pair(b.source.line, b.source.column);
    });
    std::vector<Splice> splices = format == SourceFormat::native   ? edit_native_scene(file, changes)
                                  : format == SourceFormat::pascal ? edit_pascal_scene(file, changes)
                                                                   : edit_godot_scene(file, changes);
    std::stable_sort(splices.begin(), splices.end(),
                     [](const Splice& a, const Splice& b) { return a.start < b.start; });
    const auto overlap = [](const Splice& a, const Splice& b) { return a.start + a.length > b.start; };
    if (std::adjacent_find(splices.begin(), splices.end(), overlap) != splices.end())
        throw Error("two edits meet");
    return splices;
}

}  // namespace plumb
