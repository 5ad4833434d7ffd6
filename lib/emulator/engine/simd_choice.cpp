#include "lib/emulator/engine/simd_choice.h"

#include "lib/emulator/settings.h"

#include <algorithm>
#include <mutex>

#include <unistd.h>

namespace hipshift::emulator {
namespace {

/// About what compiling the narrow version costs.
constexpr std::uint64_t ticksForAKernel = 50'000'000;
constexpr std::uint64_t ticksForAnInstruction = 1'000'000;
constexpr std::uint64_t ticksForLoading = 10'000'000;
/// The wide one has so many times the code.
constexpr std::uint64_t widening = 4;
/// A slower version goes on getting this share of the time, since launches change.
constexpr std::uint64_t slowerShare = 100;
/// Older measurements count half each time that this much has been spent.
constexpr std::uint64_t ticksRemembered = 4'000'000'000;

struct LateCompiling {
  std::mutex mutex;
  bool isOver = false;
};

/// A kernel may still be running when main returns, and exit then destroys what LLVM compiles with. A handler
/// from atexit would come after some of that; the main thread's own variables go first.
[[gnu::constructor]] void endCompilingAtExit() {
  struct Ender {
    ~Ender() {
      const std::scoped_lock lock(immortal<LateCompiling>().mutex);
      immortal<LateCompiling>().isOver = true;
    }
  };
  if (::gettid() == ::getpid()) {
    thread_local const Ender ender;
  }
}

} // namespace

SimdChoice::SimdChoice(const CompiledKernel &first, Compile compile, SimdVersion ready)
    : first_(first), compile_(std::move(compile)), ready_(ready) {}

const CompiledKernel *SimdChoice::compiled(SimdVersion version) {
  Account &own = accounts_[static_cast<std::size_t>(version)];
  if (own.isAskedFor || own.isAskedFor.exchange(true))
    return own.kernel;
  const std::scoped_lock lock(immortal<LateCompiling>().mutex);
  if (!immortal<LateCompiling>().isOver)
    if (const CompiledKernel &made = compile_(version); made.stepInSimd != nullptr)
      own.kernel = &made;
  return own.kernel;
}

const CompiledKernel *SimdChoice::choose() {
  const protocol::Simd wanted = settings().simd;
  if (wanted == protocol::Simd::Never || !first_.mayRunInSimd ||
      first_.instructions > mostInstructionsOf(SimdVersion::Narrow) || raceWasSeen)
    return nullptr;
  const bool mayBeWide = first_.instructions <= mostInstructionsOf(SimdVersion::Wide);
  if (wanted != protocol::Simd::WhereFaster)
    return compiled(wanted == protocol::Simd::AlwaysWide && mayBeWide ? SimdVersion::Wide
                                                                      : SimdVersion::Narrow);

  auto &[single, narrow, wide] = accounts_;
  const std::uint64_t spent = ticksForgotten_ + single.ticks + narrow.ticks;
  const std::uint64_t compiling = ticksForAnInstruction * first_.instructions;
  if (spent <= (ready_ >= SimdVersion::Narrow ? ticksForLoading : ticksForAKernel + compiling) ||
      compiled(SimdVersion::Narrow) == nullptr)
    return nullptr;
  if (mayBeWide && spent > (ready_ == SimdVersion::Wide ? ticksForLoading
                                                        : 2 * ticksForAKernel + (1 + widening) * compiling))
    compiled(SimdVersion::Wide);
  const std::span known(accounts_.data(), wide.kernel != nullptr ? 3 : 2);
  const Account &fastest = *std::ranges::min_element(known, {}, &Account::cost);
  const auto due = std::ranges::find_if(
      known, [&](const Account &other) { return other.ticks * slowerShare < fastest.ticks; });
  return due != known.end() ? due->kernel : fastest.kernel;
}

void SimdChoice::account(const CompiledKernel *chosen, std::uint64_t items, std::uint64_t ticks) {
  Account &own =
      *std::ranges::find(accounts_, chosen, [](const Account &each) { return each.kernel.load(); });
  own.items += items;
  own.ticks += ticks;
  if (own.ticks < ticksRemembered)
    return;
  for (Account &each : accounts_) {
    ticksForgotten_ += each.ticks / 2;
    each.ticks = each.ticks / 2;
    each.items = each.items / 2;
  }
}

} // namespace hipshift::emulator
