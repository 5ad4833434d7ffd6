#include "lib/buildfile/read/compile_flags.h"

#include "lib/support/byte_order_mark.h"
#include "lib/support/error.h"
#include "lib/support/text.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>
#include <nlohmann/json.hpp>

namespace hipshift::buildfile {
namespace {

constexpr int deepestResponseFile = 16;

Arguments shellWords(std::string_view text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::StringRef content(text);
  content.consume_front(byteOrderMark);
  llvm::cl::TokenizeGNUCommandLine(content, saver, words);
  return {words.begin(), words.end()};
}

/// nvcc splits an option's value at commas, except those after a backslash or within quotes.
Arguments splitList(std::string_view list) {
  Arguments items(1);
  bool quoted = false;
  for (std::size_t at = 0; at < list.size(); ++at) {
    quoted = quoted != (list[at] == '"');
    if (list[at] == ',' && !quoted)
      items.emplace_back();
    else
      items.back() += list[list.substr(at).starts_with("\\,") ? ++at : at];
  }
  return items;
}

class FlagReader {
public:
  FlagReader(fs::path folder, bool isNvcc) : folder_(std::move(folder)), isNvcc_(isNvcc) {}

  void read(const Arguments &words, int depth = 0) {
    if (depth > deepestResponseFile)
      throw badInput("response files in {} are nested more than {} deep", folder_.string(),
                     deepestResponseFile);
    for (std::size_t index = 0; index < words.size(); ++index) {
      const auto valuesOf = [&](std::initializer_list<std::string_view> names) {
        return takeValues(words, index, names);
      };
      const Arguments responseFiles = words[index].starts_with('@') ? Arguments{words[index].substr(1)}
                                                                    : valuesOf({"--options-file", "-optf"});
      if (!responseFiles.empty())
        for (const std::string &file : responseFiles)
          read(shellWords(readFile(folder_ / file)), depth + 1);
      else if (const Arguments passed = valuesOf({"--compiler-options", "-Xcompiler"}); !passed.empty())
        read(shellWords(join(passed, " ")), depth + 1);
      else if (isOneOf(words[index],
                       {"-o", "-MF", "-MT", "-Xlinker", "-Xptxas", "-Xclang", "-Xcudafe", "-include-pch"}))
        ++index;
      else
        readOption(words, index);
    }
  }

  CompileFlags found;

private:
  void readOption(const Arguments &words, std::size_t &index) {
    const auto option = [&](std::initializer_list<std::string_view> names, const auto &use) {
      const Arguments values = takeValues(words, index, names);
      std::ranges::for_each(values, use);
      return !values.empty();
    };
    const auto flag = [this](const char *prefix) {
      return [this, prefix](const std::string &value) { found.flags.push_back(prefix + value); };
    };
    const auto folderIn = [this](std::vector<fs::path> &folders) {
      return [this, &folders](const std::string &value) {
        if (std::error_code missing; fs::is_directory(folder_ / value, missing))
          folders.push_back(fs::canonical(folder_ / value));
      };
    };
    const auto forcedInclude = [this](const std::string &value) {
      found.flags.insert(
          found.flags.end(),
          {"-include", fs::exists(folder_ / value) ? fs::canonical(folder_ / value).string() : value});
    };
    const auto language = [this](const std::string &value) { found.isCuda = isOneOf(value, {"cu", "cuda"}); };
    // What nvcc compiles is the virtual architecture, which comes first.
    const auto architecture = [this](const std::string &value) {
      const std::size_t number = value.find('_');
      if (const auto level = number != std::string::npos ? std::strtol(&value[number + 1], nullptr, 10) : 0;
          level > 0 && !value.starts_with("code") && !value.starts_with("lto"))
        found.levels.insert(static_cast<int>(level));
    };
    const auto stream = [this](const std::string &value) {
      if (value == "per-thread")
        found.flags.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
    };
    if (option({"--gpu-architecture", "-arch", "--generate-code", "-gencode", "--cuda-gpu-arch"},
               architecture) ||
        option({"--default-stream", "-default-stream"}, stream) ||
        option({"--include-path", "-iquote", "-I"}, folderIn(found.includeFolders)) ||
        option({"--system-include", "-isystem", "-idirafter"}, folderIn(found.systemFolders)) ||
        option({"--define-macro", "-D"}, flag("-D")) || option({"--undefine-macro", "-U"}, flag("-U")) ||
        option({"--std", "-std"}, flag("-std=")) || option({"--pre-include", "-include"}, forcedInclude) ||
        option({"--x", "-x"}, language))
      return;
    if (isOneOf(words[index], {"-fopenmp", "-funsigned-char", "-fsigned-char"}))
      found.flags.push_back(words[index]);
  }

  /// The values of `-X value`, `-X=value` or, for one letter and for -isystem, `-Xvalue`. Moves to the last
  /// word.
  Arguments takeValues(const Arguments &words, std::size_t &index,
                       std::initializer_list<std::string_view> names) const {
    const std::string_view word = words[index];
    for (const std::string_view name : names) {
      if (!word.starts_with(name))
        continue;
      std::string_view value = word.substr(name.size());
      if (value.empty() && index + 1 < words.size())
        value = words[++index];
      else if (value.starts_with('='))
        value.remove_prefix(1);
      else if (value.empty() || (name.size() > 2 && !isOneOf(name, {"-isystem", "-iquote", "-idirafter"})))
        continue;
      return isNvcc_ ? splitList(value) : Arguments{std::string(value)};
    }
    return {};
  }

  fs::path folder_;
  bool isNvcc_;
};

/// Clang's reader takes a file that is cut off for a whole one, and refuses the keys that some generators
/// add.
std::string withStandardKeys(const fs::path &file) {
  using nlohmann::json;
  const auto keep = [&](int depth, json::parse_event_t event, const json &parsed) {
    constexpr int deepest = 16;
    if (depth > deepest)
      throw badInput("{} is not a compilation database: it is nested too deeply", file.string());
    return event != json::parse_event_t::key ||
           isOneOf(parsed.get<std::string>(), {"directory", "file", "command", "arguments"});
  };
  try {
    return json::parse(readFile(file), keep).dump();
  } catch (const json::exception &error) {
    throw badInput("{} is not a compilation database: {}", file.string(), error.what());
  }
}

} // namespace

CompileFlags readCompileFlags(const Arguments &command, const fs::path &folder) {
  // A launcher such as ccache may come first.
  const auto firstOption =
      std::ranges::find_if(command, [](const std::string &word) { return word.starts_with('-'); });
  FlagReader reader(folder, std::any_of(command.begin(), firstOption, [](const fs::path &program) {
                      return program.filename() == "nvcc";
                    }));
  reader.read(command);
  return std::move(reader.found);
}

Arguments withResponseFiles(const Arguments &command, bool nvccsToo) {
  Arguments all;
  for (std::size_t index = 0; index < command.size(); ++index) {
    const std::string &word = command[index];
    if (word.starts_with('@') && fs::is_regular_file(word.substr(1)))
      all = std::move(all) + shellWords(readFile(word.substr(1)));
    else if (nvccsToo && word == "--options-file" && index + 1 < command.size() &&
             fs::is_regular_file(command[index + 1]))
      all = std::move(all) + shellWords(readFile(command[++index]));
    else
      all.push_back(word);
  }
  return all;
}

std::map<fs::path, CompileFlags> readCompilationDatabase(const fs::path &fileOrFolder) {
  const fs::path file =
      fs::is_directory(fileOrFolder) ? fileOrFolder / "compile_commands.json" : fileOrFolder;
  const std::string text = withStandardKeys(file);
  std::string problem;
  const auto database = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
      text, problem, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!database)
    throw badInput("{} is not a compilation database: {}", file.string(), problem);
  std::map<fs::path, CompileFlags> byFile;
  for (const clang::tooling::CompileCommand &command : database->getAllCompileCommands()) {
    const fs::path folder = fs::absolute(file).parent_path() / command.Directory;
    std::error_code missing;
    const fs::path source = fs::canonical(folder / command.Filename, missing);
    if (!missing && !byFile.contains(source))
      byFile[source] = readCompileFlags(command.CommandLine, folder);
  }
  return byFile;
}

} // namespace hipshift::buildfile
