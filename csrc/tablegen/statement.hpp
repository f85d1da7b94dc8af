// The plain statement of each ranking. Every table is derived from these.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pokereval/shape.hpp"

namespace pokereval::tablegen {

using Ranks = std::vector<int>;

struct Verdict {
  Category category;
  Ranks ranks;             // the most telling first
  std::vector<int> merit;  // the greater merit is the better hand; none is no hand
};

struct Statement {
  std::string name;

  // Judges one to five natural cards. `suited` means five of one suit.
  std::function<Verdict(const Ranks& ranks, bool suited)> judge;

  int lowest_rank = 0;

  // The fewest distinct ranks that the table of one suit's ranks judges.
  std::size_t fewest_in_set = 5;
};

std::vector<Statement> statements();

}  // namespace pokereval::tablegen
