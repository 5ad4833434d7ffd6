#pragma once

#include "lib/ptx/asm_statement.h"
#include "lib/ptx/instructions/forms.h"

#include <set>

namespace hipshift::ptx {

using Names = std::set<std::string, std::less<>>;

/// Stands in generated code for the C++ expression of an asm statement's operand.
std::string placeholder(std::size_t operand);

/// The registers that one asm statement can name, and the C++ that reads and writes each as a given type.
/// Throws Refusal for what it does not know.
class Registers {
public:
  /// Operands are placeholders if `inPlace`, else the parameters of a lambda. No variable gets a name in
  /// `taken`.
  Registers(const std::vector<AsmOperand> &operands, bool inPlace, Names taken);

  void open() { scopes_.emplace_back(); }
  void close();
  [[nodiscard]] bool isBalanced() const { return scopes_.size() == 1; }
  void declare(const Declaration &declaration);
  /// A C++ name like `wanted` that nothing else has.
  std::string freshName(std::string_view wanted);

  std::string read(const Operand &operand, const Type &type);
  std::string address(const Operand &operand, bool isShared);
  /// The statement, without its semicolon, that gives `operand` a value of `type`.
  std::string write(const Operand &operand, const Type &type, const std::string &value);

  /// One for each operand; those that no instruction used have no name.
  [[nodiscard]] std::vector<std::string> parameters() const;
  /// The definitions of the declared registers that were used.
  [[nodiscard]] const std::vector<std::string> &definitions() const { return definitions_; }
  /// Whether some instruction overwrote an input, which must not reach the program's own variable.
  [[nodiscard]] bool wroteInput() const { return wroteInput_; }

private:
  enum class Role { Output, Input, Constant, Local };
  struct Register {
    /// A local is named at its first use.
    std::string code;
    Type type;
    Role role = Role::Local;
    bool isUsed = false;
  };

  Register *lookUp(const std::string &name);
  const Register &named(const Operand &operand);

  bool inPlace_;
  bool wroteInput_ = false;
  Names taken_;
  std::vector<std::map<std::string, Register>> scopes_{1};
  std::vector<std::string> parameterTypes_;
  std::vector<std::string> definitions_;
};

} // namespace hipshift::ptx
