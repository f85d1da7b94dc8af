// Values every combo of one seat on one deal. The other seats' actions are sampled, and all of its
// own are tried.
#pragma once

#include "solver/preflop/deal.hpp"

namespace pokereval::preflop {

// What one task would add to a Table. Tables stay as they are until all tasks of a batch are done,
// and then take the logs in order, so the thread count changes nothing.
struct Log {
  struct Entry {
    std::uint32_t node, start;
  };
  std::vector<Entry> entries;
  std::vector<float> numbers;  // may be longer than is used

  // Adds the entries that fall to this part of so many.
  void add_to(const Game& game, Table& table, float weight, std::size_t part,
              std::size_t parts) const;
};

// One thread's walks.
class Walk {
 public:
  enum class Purpose : std::uint8_t {
    kValues,
    kRegrets,
    kTally  // logs what each action wins before the seat's next decision, for a best response
  };

  Walk(const Game& game, const Buckets* buckets);

  // What follows is played by `strategy`, and written to `log`.
  void begin(const Table& strategy, Purpose purpose, Log* log = nullptr);

  // Before the flop, by starting hand, summed over the combos that the deal leaves. After it, for
  // one combo of each group. The numbers last until the next call.
  std::span<const float> values(std::uint32_t node, int seat);

  // Walks from each seat's first decision, on the line that the dealt hands take.
  void all_seats();

  Deal deal;

 private:
  using Frame = Scratch<float>::Frame;

  std::uint32_t play(const Node& node) const;
  const Node& pass_others(std::uint32_t at) const;
  void before_flop(std::uint32_t at, float* out);
  void after_flop(std::uint32_t at, const Groups& groups, float* out);
  void choose_before_flop(const Node& node, float* out);
  void choose_after_flop(const Node& node, const Groups& groups, float* out);
  float after_folding(std::uint32_t at) const;
  template <typename Step>
  void show_down(const Node& ending, const Step& step) const;
  float* logged(const Node& node);

  const Game& game_;
  const Table* strategy_ = nullptr;
  Purpose purpose_ = Purpose::kValues;
  Log* log_ = nullptr;
  std::size_t log_size_ = 0;
  std::vector<std::uint32_t> entry_of_;  // by node: valid if that entry of the log names it
  int seat_ = 0;
  Scratch<float> scratch_;
  std::array<float, Groups::kMost> result_{};
};

// A walk for each of a pool's workers, made when it is first needed.
class Walks {
 public:
  Walks(const Game& game, const Buckets* buckets) : game_(game), buckets_(buckets) {}

  void grow_to(int threads) { walks_.resize(std::max<std::size_t>(walks_.size(), threads)); }

  Walk& operator[](int worker) {
    if (!walks_[worker]) walks_[worker] = std::make_unique<Walk>(game_, buckets_);
    return *walks_[worker];
  }

 private:
  const Game& game_;
  const Buckets* buckets_;
  std::vector<std::unique_ptr<Walk>> walks_;
};

}  // namespace pokereval::preflop
