#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

// The syntax of PTX statements. Nothing here knows what an instruction means.
namespace hipshift::ptx {

/// PTX that cannot be parsed or translated. The message tells the user why.
class Refusal : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct Operand {
  enum class Kind { Name, Integer, Float32, Float64, Address, Vector, Pair, Sum, List, Texel };

  Kind kind = Kind::Name;
  /// A name, such as `%r1`, `%tid.x` or `_`; or a number as it was written, with its sign.
  std::string text{};
  /// A number's bits.
  std::uint64_t bits = 0;
  /// `!p`
  bool negated = false;
  /// What `[base+offset]`, `{a, b}`, `d|p`, `name+offset`, `(a, b)` and `[image, {x, y}]` are made of.
  std::vector<Operand> parts{};

  bool operator==(const Operand &) const = default;
};

/// `@!p ld.global.u32 d, [a+4];`
struct Instruction {
  /// The predicate after `@`; its text is empty if there is none.
  Operand guard{};
  std::string opcode{};
  std::vector<std::string> modifiers{};
  std::vector<Operand> operands{};

  /// "ld.global.u32"
  [[nodiscard]] std::string name() const;
  bool operator==(const Instruction &) const = default;
};

/// `.reg .u32 a, t<2>;` has the attributes "reg" and "u32", and the names a, t0 and t1.
struct Declaration {
  std::vector<std::string> attributes;
  std::vector<std::string> names;

  bool operator==(const Declaration &) const = default;
};

struct Label {
  std::string name;

  bool operator==(const Label &) const = default;
};

enum class Brace { Open, Close };

using Statement = std::variant<Instruction, Declaration, Label, Brace>;

} // namespace hipshift::ptx
