// The core's check of its own arguments.
#pragma once

#include <stdexcept>

namespace pokereval {

inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

}  // namespace pokereval
