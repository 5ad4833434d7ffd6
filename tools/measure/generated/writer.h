#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace hipshift::measure {

/// A computation, before it is decided how it is spelt. Its body may use the kernel's `t`, the thread's
/// number in its block, and `s`, a pointer to zeroed memory.
struct Operation {
  /// "void" for statements; otherwise the body is an expression.
  std::string type;
  std::string body;
};

/// Collects the text of one piece of a program, making its choices from a seed.
class Writer {
public:
  /// With `isPlain`, the choices are the same but everything is spelt directly.
  Writer(std::uint32_t seed, std::string prefix, bool isPlain)
      : random_(seed), prefix_(std::move(prefix)), isPlain_(isPlain) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::string oneOf(const std::vector<std::string> &choices) { return choices[below(choices.size())]; }
  std::string freshName() { return prefix_ + "_" + std::to_string(names_++); }

  /// An expression, or a statement without its semicolon: written out, or through a macro, a helper in this
  /// file or another, a template, a method or a lambda.
  std::string spell(const Operation &operation);
  /// A number, a macro, a constant or an enumerator.
  std::string constant(int value);
  /// The type itself, or an alias.
  std::string type(const std::string &name);

  /// Ahead of the kernel, and in another unit.
  std::string declarations;
  std::string otherUnit;
  /// The kernel's statements, which add to `result`, and the host's, which add to `sum` after it.
  std::string device;
  std::string host;
  bool needsManagedMemory = false;

private:
  std::mt19937 random_;
  std::string prefix_;
  bool isPlain_;
  int names_ = 0;
};

} // namespace hipshift::measure
