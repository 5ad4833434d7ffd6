#include "lib/buildfile/convert/cmake/passes.h"
#include "lib/buildfile/convert/toolkit_paths.h"
#include "lib/rules/build_rules.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::buildfile::cmake {
namespace {

using rules::GpuLibrary;

/// The library that a variable of FindCUDA's stands for, such as CUDA_CUBLAS_LIBRARIES or
/// CUDA_curand_LIBRARY.
const GpuLibrary *libraryOfVariable(std::string_view name) {
  const std::size_t suffix = name.rfind("_LIBRAR");
  if (!name.starts_with("CUDA_") || suffix == std::string_view::npos ||
      !isOneOf(name.substr(suffix), {"_LIBRARY", "_LIBRARIES"}))
    return nullptr;
  const std::string_view middle = suffix > 5 ? name.substr(5, suffix - 5) : "cudart";
  const GpuLibrary *library = rules::buildRules().library(middle);
  return library != nullptr ? library : rules::buildRules().library(toLower(middle));
}

class NamesPass {
public:
  NamesPass(const Site &site, const Argument &argument)
      : site_(site), command_(site.command), content_(argument.content) {}

  void run() {
    const std::string_view text = content_.text;
    for (std::size_t index = 0; index < text.size();) {
      const std::size_t end = nameEnd(index);
      index = end > index ? port(index, end) : index + 1;
    }
  }

private:
  [[nodiscard]] std::size_t nameEnd(std::size_t index) const {
    while (index < content_.text.size() && isNameCharacter(content_.text[index]))
      ++index;
    return index;
  }

  /// Ports the name from `start` to `end`, and returns where to go on.
  std::size_t port(std::size_t start, std::size_t end) {
    const Word word = content_.slice(start, end - start);
    const std::string_view before = content_.text.substr(0, start);
    const std::string_view after = content_.text.substr(end);
    const bool isReference = before.ends_with("${") && after.starts_with('}');
    if (!isReference && ((command_.name == "message" && !before.ends_with("${")) ||
                         before.ends_with("ENV{") || before.ends_with('/')))
      return end;
    if (after.starts_with("::") && isOneOf(word.text, {"CUDA", "CCCL", "CUB", "Thrust"})) {
      const Word target = content_.slice(start, nameEnd(end + 2) - start);
      portImportedTarget(target, word.text == "CUDA" ? target.text.substr(6) : "cudart");
      return start + target.text.size();
    }
    if (before.ends_with("$<") && after.starts_with(':'))
      return portExpression(word, content_.slice(end + 1, after.find('>') - 1))
                 ? end + std::min(after.find('>'), after.size())
                 : end;
    if (const GpuLibrary *library = libraryOfVariable(word.text)) {
      if (isReference)
        link(content_.slice(start - 2, word.text.size() + 3), library);
      else if (command_.name.ends_with("if"))
        site_.file.replace(word, library->hip.empty() ? "FALSE" : "hip_FOUND");
    } else if (const std::optional<std::string> name =
                   hipName(word.text, isReference, word.text == content_.text)) {
      site_.file.replace(word, *name);
    }
    return end;
  }

  [[nodiscard]] std::optional<std::string> hipName(std::string_view name, bool isReference,
                                                   bool isWholeArgument) const {
    if (name.starts_with("cuda_std_"))
      return "hip" + std::string(name.substr(4));
    if (name == "NVIDIA" && contains(command_.whole.text, "CMAKE_CUDA_COMPILER_ID"))
      return "Clang";
    // A variable for each configuration: CMAKE_CUDA_FLAGS_${BUILD_TYPE}
    if (name.starts_with("CMAKE_CUDA_") && name.ends_with('_'))
      return replaceAll(name, "CMAKE_CUDA_", "CMAKE_HIP_");
    if (!isReference && !isWholeArgument)
      return std::nullopt;
    if (!isReference && contains(command_.name, "propert") &&
        isOneOf(name, {"CUDA_ARCHITECTURES", "CUDA_COMPILER_LAUNCHER", "CUDA_EXTENSIONS",
                       "CUDA_SEPARABLE_COMPILATION", "CUDA_STANDARD", "CUDA_STANDARD_REQUIRED",
                       "CUDA_VISIBILITY_PRESET"}))
      return "HIP" + std::string(name.substr(4));
    // A macro of the sources may have a variable's name.
    if (!isReference && contains(command_.name, "definitions"))
      return std::nullopt;
    if (name == "CMAKE_CUDA_COMPILER" && command_.has("COMMAND"))
      return "hip_HIPCC_EXECUTABLE";
    if (const auto found = rules::buildRules().cmakeVariables.find(name);
        found != rules::buildRules().cmakeVariables.end())
      return found->second;
    if (name.starts_with("CMAKE_CUDA_"))
      return replaceAll(name, "CMAKE_CUDA_", "CMAKE_HIP_");
    return std::nullopt;
  }

  bool portExpression(Word name, Word operands) {
    const Word whole = content_.slice(name.begin - content_.begin, operands.end() - name.begin);
    if (isOneOf(name.text, {"COMPILE_LANGUAGE", "LINK_LANGUAGE"}))
      site_.file.replace(operands, replaceAll(operands.text, "CUDA", "HIP"));
    else if (isOneOf(name.text, {"COMPILE_LANG_AND_ID", "LINK_LANG_AND_ID"}) &&
             operands.text.starts_with("CUDA,"))
      site_.file.replace(whole, contains(operands.text, "NVIDIA")
                                    ? replaceAll(name.text, "LANG_AND_ID", "LANGUAGE:HIP")
                                    : "BOOL:OFF");
    else if (name.text == "CUDA_COMPILER_ID")
      site_.file.replace(whole, contains(operands.text, "NVIDIA") ? "BOOL:ON" : "BOOL:OFF");
    else
      return false;
    return true;
  }

  void portImportedTarget(Word target, std::string_view name) {
    const GpuLibrary *library =
        rules::buildRules().library(isOneOf(name, {"cuda_driver", "toolkit"}) ? "cuda" : name);
    // `if(TARGET ...)` rightly finds none.
    if ((library != nullptr && !library->hip.empty()) || !command_.name.ends_with("if"))
      link(target, library);
  }

  void link(Word word, const GpuLibrary *library) {
    if (library == nullptr || library->hip.empty()) {
      site_.fail(word, fmt::format("ROCm has no library in place of {}", word.text),
                 library != nullptr ? library->advice : "");
      // CMake would refuse the whole project for one target that does not exist.
      if (word.text.starts_with("CUDA::") && word.text == content_.text &&
          command_.name == "target_link_libraries")
        site_.file.replace(word, "hip::host");
      return;
    }
    site_.usage.packages.insert(library->package);
    site_.file.replace(word, library->target);
  }

  const Site &site_;
  const Invocation &command_;
  Word content_;
};

/// Whether the word follows a variable or a keyword such as LIBS or LINK_LIBRARIES. `cuda` means too much
/// else.
bool isInListOfLibraries(const Invocation &command, Word word) {
  std::string heading = toLower(command.name == "set" ? command[0] : command[1]);
  for (const Argument &argument : command.arguments)
    if (const std::string_view text = argument.content.text;
        argument.whole.end() < word.begin &&
        text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string_view::npos)
      heading = toLower(text);
  return word.text != "cuda" && (heading.ends_with("libs") || heading.ends_with("libraries") ||
                                 heading.ends_with("_lib") || contains(heading, "lib_name"));
}

/// A library's bare name, as in target_link_libraries(app cublas).
void portLibraryName(const Site &site, Word word) {
  const Invocation &command = site.command;
  const GpuLibrary *library = rules::buildRules().library(word.text);
  if (library == nullptr || site.usage.targets.contains(word.text) ||
      !(contains(command.name, "link_librar") || command.name == "find_library" ||
        isInListOfLibraries(command, word)))
    return;
  if (library->hip.empty()) {
    site.fail(word, fmt::format("ROCm has no library in place of {}", word.text), library->advice);
    return;
  }
  site.usage.packages.insert(library->package);
  site.file.replace(word, command.name == "find_library" ? library->hip : library->target);
}

} // namespace

void portNames(const Site &site) {
  for (const Argument &argument : site.command.arguments) {
    NamesPass(site, argument).run();
    portLibraryName(site, argument.content);
  }
}

void portToolkit(const Site &site) {
  const auto referenceLength = [](std::string_view text) -> std::size_t {
    const std::size_t open = text.find('{');
    const std::size_t close = text.find('}');
    if (close == std::string_view::npos || open > close)
      return 0;
    const std::string_view name = text.substr(open + 1, close - open - 1);
    const bool isToolkit =
        open == 1 ? name == "ROCM_PATH"
                  : text.starts_with("$ENV{") && rules::buildRules().toolkitVariables.contains(name);
    return isToolkit ? close + 1 : 0;
  };
  if (site.command.name == "message")
    return;
  if (site.command.has("--version") && contains(site.command.whole.text, "hip_HIPCC_EXECUTABLE"))
    site.file.report("build-asks-nvcc", site.command.whole.begin, "this reads what nvcc prints of itself");
  for (const Argument &argument : site.command.arguments) {
    const Word &word = argument.content;
    if (word.text.starts_with("ENV{") && site.command.has("DEFINED") &&
        referenceLength("$" + std::string(word.text)) > 0)
      site.file.replace(word, "ROCM_PATH");
    else
      portToolkitPaths(site.file, word, "${ROCM_PATH}", referenceLength);
    if (site.command.name == "find_path" && word.text.ends_with(".h") &&
        (word.text.starts_with("cuda") ||
         rules::buildRules().library(word.text.substr(0, word.text.find_first_of("_."))) != nullptr))
      site.fail(word, fmt::format("this looks for {}, which ROCm does not have", word.text),
                "Remove the search: every target has ROCm's include folder.");
  }
}

} // namespace hipshift::buildfile::cmake
