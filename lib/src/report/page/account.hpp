#pragma once

#include "report/page/storeys.hpp"

/// What the page says besides each finding's message.
namespace plumb {

/// What to do about a rule's findings, for someone who works in an editor and not in the native format.
std::string_view advice_for_an_editor(const RuleInfo& info);

/// The attributes from which page/facts.js tells of a finding, each after a space.
std::string fact_attributes(const SceneReport& scene, const Finding& finding);

/// Which scenes were judged and by which rules, and the scenes' surveys for page/survey.js.
void write_account(Printer& out, const Report& report, const Storeys& storeys);

}  // namespace plumb
