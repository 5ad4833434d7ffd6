#pragma once

#include "lib/ptx/translate.h"

// A file's inline PTX statements, and where the carry flag lives between them.
namespace hipshift::ptx {

struct Site {
  AsmStatement statement;
  CarryUse carry{};
  Surroundings surroundings{};
  /// What stands before and after the translation where a carry chain starts or ends.
  std::string before{};
  std::string after{};

  [[nodiscard]] source::TokenIndex first() const { return statement.tokens.first; }
  [[nodiscard]] source::TokenIndex end() const { return statement.tokens.end; }
};

/// The statements that an AMD build would meet. A carry chain within one block gets a local variable.
std::vector<Site> sitesIn(const source::TokenizedText &tokens);

/// Whether a statement reads a carry that no local variable can bring it, as from another function or macro.
bool hasLooseCarry(const std::vector<Site> &sites);

/// Keeps the flag where every function of a thread finds it, which is slower than a local variable.
void keepCarryPerThread(std::vector<Site> &sites);

} // namespace hipshift::ptx
