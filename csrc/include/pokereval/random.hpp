#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "pokereval/job.hpp"
#include "pokereval/ranking.hpp"

namespace pokereval {

// Blackman and Vigna's xoshiro256++. The standard distributions differ between platforms, and a
// seed must not. Each task of a job takes its own stream, so the thread count does not matter.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream) {
    std::uint64_t counter = scramble(scramble(seed) + stream);
    for (std::uint64_t& word : state_) word = scramble(counter += 0x9E3779B97F4A7C15);
  }

  std::uint64_t next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  // Exactly uniform below `bound`, by Lemire's multiply and reject.
  std::uint32_t below(std::uint32_t bound) {
    for (;;) {
      const std::uint64_t product = (next() >> 32) * bound;
      const auto fraction = static_cast<std::uint32_t>(product);
      if (fraction >= bound || fraction >= (0 - bound) % bound) [[likely]] {
        return static_cast<std::uint32_t>(product >> 32);
      }
    }
  }

  // Uniform from 0 up to 1.
  double fraction() { return static_cast<double>(next() >> 12) * 0x1p-52; }

  // Moves `count` random cards to the front of `deck`.
  void draw(std::span<Card> deck, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      std::swap(deck[i], deck[i + below(static_cast<std::uint32_t>(deck.size() - i))]);
    }
  }

 private:
  // SplitMix64's finaliser.
  static std::uint64_t scramble(std::uint64_t word) {
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
  }

  std::uint64_t state_[4];
};

// Fills `count` rows with `width` cards each, every row from a full deck.
// Throws std::invalid_argument if the deck is smaller than a row.
POKEREVAL_API void deal_rows(const Ranking& ranking, std::uint64_t seed, Card* rows,
                             std::size_t count, std::size_t width, const Job& job = {});

// The same from these cards, such as what is left of a deck.
POKEREVAL_API void deal_rows(std::span<const Card> cards, std::uint64_t seed, Card* rows,
                             std::size_t count, std::size_t width, const Job& job = {});

}  // namespace pokereval
