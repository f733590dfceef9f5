#pragma once

#include <functional>
#include <string>
#include <vector>

#include "report/printer.hpp"

namespace plumb {

/// Throws `Error` if an output is one of the inputs or another output, under any name or through any link.
/// An input of "-" is whatever standard input reads.
void refuse_overwriting(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs);

/// Has `write` fill the file at `path`, whole or not at all; or standard output, if `path` is empty.
void write_output(const std::string& path, const std::function<void(Printer&)>& write);

}  // namespace plumb
