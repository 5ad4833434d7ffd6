#pragma once

#include "base/parallel.h"
#include "verify/compare/comparison.h"

// Each command's options and entry point. Only command_line.cpp knows how they are spelled.
namespace hipshift {

struct SourceOptions {
  fs::path source;
  Arguments compilerFlags;
  unsigned jobs = availableCores();
};

struct ExecutionOptions {
  Arguments arguments;
  int repeats = 1;
  double secondsAllowed = 300;
  EmulationOptions emulation{};
};

struct PortCommand {
  SourceOptions input;
  fs::path output;
  bool skipParsing = false;
  bool check = false;
  bool overwrite = false;
  /// "cuda" or "native".
  std::string warp = "cuda";
  std::vector<std::string> chips;

  [[nodiscard]] Status execute() const;
};

struct RunCommand {
  SourceOptions input;
  ExecutionOptions execution;
  std::string target;
  fs::path record;
  fs::path bundle;

  /// Returns the program's exit status.
  [[nodiscard]] int execute() const;
};

struct CompareCommand {
  fs::path reference;
  fs::path candidate;
  CompareOptions options;

  [[nodiscard]] Status execute() const;
};

struct VerifyCommand {
  SourceOptions input;
  ExecutionOptions execution{.arguments = {}, .repeats = 3};
  CompareOptions options;
  std::vector<std::string> targets;
  fs::path existingPort;
  fs::path reference;
  fs::path keep;

  [[nodiscard]] Status execute() const;
};

struct DoctorCommand {
  std::vector<std::string> targets;

  [[nodiscard]] Status execute() const;
};

} // namespace hipshift
