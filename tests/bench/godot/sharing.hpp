#pragma once

namespace plumb::bench {

/// What instances and shared models cost through `plumb check`. Returns whether the reports were right.
bool measure_sharing();

}  // namespace plumb::bench
