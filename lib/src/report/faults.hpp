#pragma once

#include "report/report.hpp"

/// Which findings of a run are one fault. A node that is written once may show in many levels and copies.
namespace plumb {

/// Whether the rule judges a prop's own make-up, which is the same wherever the prop is placed.
inline bool judges_make_up(Rule rule) {
    return rule == Rule::data || rule == Rule::collider_mismatch || rule == Rule::missing_collider;
}

/// One finding for each fault, in the order of the scenes and their findings. Findings of one rule and
/// severity about the same node of the same file are one fault, unless they have the same scene and subject.
/// The one from that file's own scene is preferred, and else the largest.
/// So are many that say the same of copies of one shape in a level, or of the props in one folder, and
/// those about the cells of one grid.
std::vector<SceneFinding> faults_of(const Report& report);

/// For each of those, the other findings that show it.
using Repeats = std::unordered_map<const Finding*, std::vector<SceneFinding>>;
Repeats repeats_of(const Report& report);

/// This many findings that say the same are one habit, and are told once.
inline constexpr std::size_t habit = 8;

/// Takes the findings about a prop's make-up out of the scenes that only use it, if its own file has them.
void drop_inherited_findings(Report& report);

/// " (in main.tscn and 3 more places)" to follow the message, or nothing for a fault that shows once, in the
/// file where it is written.
std::string where_it_shows(const SceneFinding& fault);

/// What comes before the node's own path in the subject's id: "Room0/" for "Room0/Crate4". Empty if the id
/// does not end in that path.
std::string_view instance_prefix_of(const Finding& finding);

}  // namespace plumb
