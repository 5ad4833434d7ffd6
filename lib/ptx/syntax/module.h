#pragma once

#include "lib/ptx/syntax/parser.h"

#include <map>
#include <optional>

// The syntax of a whole PTX module, as a compiler writes it. The results point into the text. Function bodies
// and initialisers are large and often unused, so they are parsed on demand.
namespace hipshift::ptx {

enum class Linkage { Local, Visible, Weak, External };

/// A register, a parameter, or a variable in memory.
struct Variable {
  /// "reg", "param", "global" and so on.
  std::string space{};
  std::string type{};
  std::string name{};
  /// `%r<3>` declares %r0, %r1 and %r2.
  std::optional<std::uint64_t> range{};
  /// Over all dimensions and vector elements; 0 for `name[]`.
  std::uint64_t elements = 1;
  /// 0 for that of the type.
  std::uint64_t alignment = 0;
  Linkage linkage = Linkage::Local;
  bool isManaged = false;
  std::string_view initialiser{};
};

/// One element of an initialiser: a number, or a symbol's address plus that number.
struct InitialValue {
  Operand::Kind kind = Operand::Kind::Integer;
  std::uint64_t bits = 0;
  std::string_view symbol{};
  /// `0xFF00(address)` is the address's second byte.
  std::uint64_t mask = ~std::uint64_t{0};
};

struct Function {
  std::string name{};
  bool isKernel = false;
  Linkage linkage = Linkage::Local;
  std::vector<Variable> results{};
  std::vector<Variable> parameters{};
  /// From .maxntid or .reqntid; 0 without either.
  std::uint64_t mostThreads = 0;
  std::string_view body{};
};

struct Module {
  /// "sm_70"
  std::string target{};
  std::vector<Variable> variables{};
  /// Only those with a body.
  std::vector<Function> functions{};
  std::map<std::uint64_t, std::string> files{};
};

struct SourcePosition {
  std::uint64_t file = 0;
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  auto operator<=>(const SourcePosition &) const = default;
};

/// `.loc`, which holds for the instructions after it.
struct SourceLine {
  SourcePosition position{};
  std::optional<SourcePosition> inlinedAt{};
};

/// `name: .branchtargets a, b;`
struct BranchTargets {
  std::string name;
  std::vector<std::string> labels;
};

/// A statement that could not be parsed, and why.
struct Unreadable {
  std::string reason;
};

using BodyStatement =
    std::variant<Instruction, Variable, Label, Brace, SourceLine, BranchTargets, Unreadable>;

// The first two throw Refusal.
Module parseModule(std::string_view text);
std::vector<InitialValue> parseInitialiser(std::string_view text);
std::vector<BodyStatement> parseBody(std::string_view text);

} // namespace hipshift::ptx
