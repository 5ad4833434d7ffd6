#pragma once

#include <nlohmann/json.hpp>

// What hip-emu asks of hipshift-rtc, in a file, and what that answers on stdout. Both are MessagePack.
namespace hipshift::emulator::protocol {

struct CompilationRequest {
  std::string chip{};
  std::string name{};
  std::string source{};
  std::map<std::string, std::string> headers{};
  std::vector<std::string> options{};
  std::vector<std::string> expressions{};
};

struct Compilation {
  /// A hiprtcResult.
  int status = 0;
  std::string log{};
  std::map<std::string, std::string> loweredNames{};
  std::string code{};
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompilationRequest, chip, name, source, headers, options, expressions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Compilation, status, log, loweredNames, code)

} // namespace hipshift::emulator::protocol
