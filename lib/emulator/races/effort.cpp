#include "lib/emulator/races/effort.h"

#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/settings.h"

#include <bit>
#include <map>
#include <mutex>

namespace hipshift::emulator {
namespace {

constexpr std::int64_t perLaunch = 2'000'000;
constexpr std::int64_t perKernel = 8'000'000;
constexpr std::int64_t perRun = 64'000'000;
/// What it costs to watch a launch that does nothing.
constexpr std::int64_t overhead = 2000;

struct Accounts {
  struct Kernel {
    std::uint64_t launches = 0;
    std::int64_t spent = 0;
  };

  std::mutex mutex;
  std::map<std::string_view, Kernel> kernels;
  std::int64_t spent = 0;
};

} // namespace

std::int64_t effortAllowedFor(std::string_view kernel) {
  // The original is watched for longer, so that a race which it has too is not taken for the port's alone.
  const std::int64_t scale = emulatedChip().isNvidia() ? 2 : 1;
  auto &accounts = immortal<Accounts>();
  const std::scoped_lock lock(accounts.mutex);
  Accounts::Kernel &own = accounts.kernels[kernel];
  ++own.launches;
  const bool isDue =
      own.launches == 1 || (accounts.spent < scale * perRun &&
                            (own.spent < scale * perKernel || std::has_single_bit(own.launches)));
  return isDue ? scale * perLaunch : 0;
}

void spendEffort(std::string_view kernel, std::int64_t words) {
  auto &accounts = immortal<Accounts>();
  const std::scoped_lock lock(accounts.mutex);
  accounts.kernels[kernel].spent += words + overhead;
  accounts.spent += words + overhead;
}

} // namespace hipshift::emulator
