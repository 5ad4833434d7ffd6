#include "verify/trace/checksum.h"

#include <llvm/Support/xxhash.h>

#include <array>
#include <cstring>

namespace hipshift::trace {
namespace {

std::uint64_t firstFormatChecksum(std::string_view bytes, std::uint64_t seed) {
  // Independent lanes keep the multiplier busy.
  using Lanes = std::array<std::uint64_t, 8>;
  Lanes lanes = {1, 2, 3, 4, 5, 6, 7, 8};
  const auto absorb = [&lanes](const char *words) {
    for (std::uint64_t &lane : lanes) {
      std::uint64_t word = 0;
      std::memcpy(&word, words, sizeof word);
      words += sizeof word;
      lane = scrambled(lane ^ word);
    }
  };
  std::size_t done = 0;
  for (; done + sizeof lanes <= bytes.size(); done += sizeof lanes)
    absorb(&bytes[done]);
  std::array<char, sizeof lanes> rest{};
  bytes.copy(rest.data(), rest.size(), done);
  absorb(rest.data());

  std::uint64_t sum = scrambled(seed) ^ bytes.size();
  for (const std::uint64_t lane : lanes)
    sum = scrambled(sum ^ scrambled(lane));
  return sum;
}

} // namespace

std::uint64_t checksumOf(std::uint64_t format, std::string_view bytes, std::uint64_t seed) {
  if (format == 1)
    return firstFormatChecksum(bytes, seed);
  return llvm::xxh3_64bits(llvm::StringRef(bytes)) ^ scrambled(seed);
}

} // namespace hipshift::trace
