#pragma once

#include "lib/buildfile/read/words.h"

#include <functional>

namespace hipshift::buildfile {

struct OptionContext {
  /// Whether the words are known to be passed to nvcc. Elsewhere only options that no other program has
  /// count.
  bool reachesNvcc = false;
  /// Whether they are passed to no other program.
  bool isOnlyForNvcc = false;
  /// Whether standards before C++17 must give way to it.
  bool raisesStandard = false;
  /// What an option that names NVIDIA's GPUs becomes; empty to drop it.
  std::string architecture{};
  /// Gives the value of a text that holds the build language's variables.
  std::function<std::string(std::string_view)> expand = [](std::string_view text) {
    return std::string(text);
  };
  /// Gives a variable among the host's options in a form that keeps its fast arithmetic from kernels.
  std::function<std::string(std::string_view)> keepOnHost = [](std::string_view text) {
    return std::string(text);
  };
};

struct OptionChange {
  Word word;
  /// Options separated by blanks; empty if the word goes.
  std::string hip;
};

struct OptionRemark {
  Word word;
  std::string message;
  std::string advice{};
};

struct TranslatedOptions {
  std::vector<OptionChange> changes;
  /// Options that stay and that hipcc will refuse.
  std::vector<OptionRemark> failures;
  std::vector<OptionRemark> notes;
};

/// Translates nvcc's options and CUDA's -l options among consecutive words, by rules/builds/nvcc.toml.
/// What -Xcompiler wrapped is bared, not translated, so callers repeat this until nothing changes.
TranslatedOptions translateOptions(const Words &words, const OptionContext &context);

/// Whether this is the number of a C++ standard before 17.
bool isOldStandard(std::string_view number);

/// Whether an option of the host's compiler lets it break the rules of floating point. nvcc keeps those from
/// kernels, and Clang does not.
bool isHostFastMath(std::string_view option);
/// Such an option for the host alone.
std::string onlyOnHost(std::string_view option);

/// Whether a word is an option of nvcc's whose value is the next word.
bool awaitsValue(std::string_view word);

} // namespace hipshift::buildfile
