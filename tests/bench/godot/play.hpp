#pragma once

namespace plumb::bench {

/// What the rules of play add to a check, and how that grows with a level's area. False if an answer was
/// wrong.
bool measure_play();

}  // namespace plumb::bench
