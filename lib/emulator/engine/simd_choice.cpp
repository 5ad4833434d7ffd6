#include "lib/emulator/engine/simd_choice.h"

#include "lib/emulator/settings.h"

namespace hipshift::emulator {
namespace {

/// About what compiling costs.
constexpr std::uint64_t ticksForAKernel = 50'000'000;
constexpr std::uint64_t ticksForAnInstruction = 1'000'000;
constexpr std::uint64_t mostInstructions = 40'000;
/// The slower version goes on getting this share of the time, since launches change.
constexpr std::uint64_t slowerShare = 100;
/// Older measurements count half each time that this much has been spent.
constexpr std::uint64_t ticksRemembered = 4'000'000'000;

} // namespace

SimdChoice::SimdChoice(const CompiledKernel &first, std::function<const CompiledKernel &()> compile)
    : first_(first), compile_(std::move(compile)) {}

const CompiledKernel *SimdChoice::choose() {
  const protocol::Simd wanted = settings().simd;
  if (wanted == protocol::Simd::Never || !first_.mayRunInSimd || first_.instructions > mostInstructions ||
      raceWasSeen)
    return nullptr;
  auto &[single, together] = accounts_;
  if (!isCompiled_ &&
      (wanted == protocol::Simd::Always ||
       single.ticks > ticksForAKernel + (ticksForAnInstruction * first_.instructions)) &&
      !isCompiled_.exchange(true)) {
    const CompiledKernel &compiled = compile_();
    simd_ = compiled.stepInSimd != nullptr ? &compiled : nullptr;
  }
  const bool isFaster = together.cost() < single.cost();
  const bool triesOther = accounts_[isFaster ? 0 : 1].ticks * slowerShare < accounts_[isFaster ? 1 : 0].ticks;
  return wanted == protocol::Simd::Always || isFaster != triesOther ? simd_.load() : nullptr;
}

void SimdChoice::account(bool inSimd, std::uint64_t items, std::uint64_t ticks) {
  Account &own = accounts_[inSimd ? 1 : 0];
  own.items += items;
  own.ticks += ticks;
  if (own.ticks < ticksRemembered || simd_ == nullptr)
    return;
  for (Account &each : accounts_) {
    each.ticks = each.ticks / 2;
    each.items = each.items / 2;
  }
}

} // namespace hipshift::emulator
