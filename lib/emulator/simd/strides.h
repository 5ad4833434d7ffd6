#pragma once

#include "lib/emulator/simd/values.h"

#include <optional>

namespace hipshift::emulator::simd {

/// Tests, as the code runs, whether an address grows by a given stride from lane to lane. Each test is made
/// on the value that the address is computed from, so that it serves all such addresses and stays out of
/// loops.
class Strides {
public:
  struct Test {
    /// The first lane's value, which is known only where the test holds.
    llvm::Value *first;
    llvm::Value *holds;
  };

  Strides(const Divergence &divergence, const Values &values, WideBuilder &builder)
      : divergence_(divergence), values_(values), builder_(builder) {}

  /// Before any code is made.
  void request(llvm::Value *value, std::uint64_t stride);
  /// Just after the code for `value`.
  void makeTestsOf(llvm::Value *value);
  /// Nothing if it cannot hold.
  [[nodiscard]] std::optional<Test> test(llvm::Value *value, std::uint64_t stride) const;
  /// Null unless `value` is a step in the computing of an address.
  [[nodiscard]] llvm::Value *onlyVaryingOperandOf(llvm::Value *value) const {
    const std::optional<Source> source = sourceOf(value, 0);
    return source ? source->value : nullptr;
  }

private:
  struct Source {
    llvm::Value *value;
    /// Nothing if no stride of it gives the one that is wanted.
    std::optional<std::uint64_t> stride;
  };

  [[nodiscard]] std::optional<Source> sourceOf(llvm::Value *value, std::uint64_t stride) const;
  [[nodiscard]] Test compareLanes(llvm::Value *wide, std::uint64_t stride) const;
  [[nodiscard]] std::optional<Test> derive(llvm::Instruction &instruction, const Source &source) const;

  const Divergence &divergence_;
  const Values &values_;
  WideBuilder &builder_;
  llvm::DenseMap<const llvm::Value *, std::map<std::uint64_t, std::optional<Test>>> tests_;
};

} // namespace hipshift::emulator::simd
