#include "tools/hipify/options.h"

#include "lib/support/error.h"
#include "lib/support/text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <map>

namespace hipshift::hipify {
namespace {

/// Why each of HIPIFY's other options is refused.
std::map<std::string, std::string> refusals() {
  std::map<std::string, std::string> reasons;
  const auto refuse = [&](std::initializer_list<const char *> names, const char *reason) {
    for (const char *name : names)
      reasons[name] = reason;
  };
  refuse({"roc"}, "ports call the hip libraries, never the roc ones");
  refuse({"hip-kernel-execution-syntax"}, "launches keep <<<...>>>, which HIP's compilers take");
  refuse({"perl", "python", "o-hipify-perl-dir", "o-python-map-dir"}, "hipshift generates no scripts");
  refuse({"md", "csv", "doc-format", "doc-roc"}, "hipshift generates no tables; see `hipshift explain`");
  refuse({"save-temps"}, "there are no intermediate files to keep");
  refuse({"local-headers", "local-headers-recursive"},
         "name the headers too, or use `hipshift port`, which follows includes");
  return reasons;
}

/// The option that `name` stands for. Perl lets any unique start of a name do, in either case.
std::string fullName(const std::string &name, const CLI::App &app, Tool tool) {
  std::vector<std::string> known;
  for (const CLI::Option *option : app.get_options())
    known.insert(known.end(), option->get_lnames().begin(), option->get_lnames().end());
  const std::map<std::string, std::string> refused = refusals();
  for (const auto &entry : refused)
    known.push_back(entry.first);
  if (std::ranges::count(known, name) == 1)
    known = {name};
  else
    std::erase_if(known, [&](const std::string &full) {
      return tool != Tool::Perl || !full.starts_with(toLower(name));
    });
  if (known.empty())
    throw badInput("unknown option -{}; -help lists the options", name);
  if (known.size() > 1)
    throw badInput("-{} could be any of -{}", name, join(known, ", -"));
  if (const auto reason = refused.find(known.front()); reason != refused.end())
    throw badInput("-{} is not supported: {}", reason->first, reason->second);
  return known.front();
}

/// Both tools take one dash or two before any name, and `=` after any. This respells that for CLI11.
Arguments inUsualSpelling(const Arguments &arguments, const CLI::App &app, Tool tool) {
  Arguments usual;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (word->size() < 2 || !word->starts_with('-')) {
      usual.push_back(*word);
      continue;
    }
    const std::string body = word->substr(word->starts_with("--") ? 2 : 1);
    const bool isAttached = body.size() > 1 && contains("ID", body.substr(0, 1)) && body[1] != '=';
    const std::size_t nameSize = isAttached ? 1 : std::min(body.find('='), body.size());
    const std::string name = body.substr(0, nameSize);
    const bool isShort = nameSize == 1 && app.get_option_no_throw("-" + name) != nullptr;
    const std::string option = isShort ? "-" + name : "--" + fullName(name, app, tool);
    if (app.get_option(option)->get_items_expected_max() == 0)
      usual.push_back(option + body.substr(nameSize));
    else if (nameSize < body.size())
      usual.insert(usual.end(), {option, body.substr(nameSize + (isAttached ? 0 : 1))});
    else if (++word != arguments.end())
      usual.insert(usual.end(), {option, *word});
    else
      throw badInput("-{} needs a value", name);
  }
  return usual;
}

/// Takes Clang's options, less those that hipshift chooses itself and the folders that Clang would ignore.
void takeCompilerFlags(const Arguments &flags, Options &options) {
  constexpr std::string_view cudaPath = "--cuda-path=";
  options.compilerFlags.clear();
  std::string chip;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    std::string word = *flag;
    if (isOneOf(word, {"-x", "-I"}) && flag + 1 != flags.end())
      word += *++flag;
    if (word.starts_with(cudaPath))
      options.cudaPath = word.substr(cudaPath.size());
    else if (word.starts_with("--cuda-gpu-arch="))
      chip = word;
    else if (!word.starts_with("-x") && (!word.starts_with("-I") || fs::is_directory(word.substr(2))))
      options.compilerFlags.push_back(word);
  }
  // Each side is parsed for one chip.
  if (!chip.empty())
    options.compilerFlags = options.compilerFlags + Arguments{"--no-offload-arch=all", chip};
}

void refuseConflicts(const Options &options) {
  const auto refuseBoth = [](bool both, const char *names) {
    if (both)
      throw badInput("{} cannot be given together", names);
  };
  refuseBoth(options.inPlace && !options.output.empty(), "-inplace and -o");
  refuseBoth(options.inPlace && !options.outputFolder.empty(), "-inplace and -o-dir");
  refuseBoth(options.noOutput && options.inPlace, "-no-output and -inplace");
  refuseBoth(options.noOutput && !options.output.empty(), "-no-output and -o");
}

} // namespace

std::string nameOf(Tool tool) { return tool == Tool::Perl ? "hipify-perl" : "hipify-clang"; }

std::optional<Tool> toolNamed(std::string_view name) {
  for (const Tool tool : {Tool::Perl, Tool::Clang})
    if (name == nameOf(tool))
      return tool;
  return std::nullopt;
}

void Options::describe(CLI::App &app) {
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  const auto addList = [&](const char *name, auto &list, const char *help) {
    app.add_option(name, list, help)->delimiter(',')->allow_extra_args(false)->take_all();
  };
  const auto addCompilerFlag = [&](const char *name, const std::string &prefix, const char *help) {
    const auto append = [this, prefix](const std::string &value) { compilerFlags.push_back(prefix + value); };
    app.add_option_function<std::string>(name, append, help)->trigger_on_parse();
  };
  const auto addNoEffect = [&](const char *name, const char *reason) {
    app.add_flag(name)->description(fmt::format("No effect: {}", reason));
  };
  app.add_option("FILE", files, "The files to convert")->take_all();
  app.add_option("-o", output, "The file to write");
  app.add_option("--o-dir", outputFolder, "The folder to write each FILE.hip to");
  app.add_flag("--inplace", inPlace, "Replace each file, and keep it as FILE.prehip");
  app.add_flag("--no-backup", noBackup, "Keep no FILE.prehip");
  app.add_flag("--no-output", noOutput, "Write no converted source");
  app.add_flag("--examine", "The same as -no-output with -print-stats");
  app.add_flag("--print-stats", printStatistics, "Print statistics to stderr");
  app.add_flag("--print-stats-csv", writeCsv, "Write statistics to FILE.csv, or for several to sum_stat.csv");
  app.add_option("--o-stats", csvFile, "Write statistics to this CSV file");
  app.add_flag("--quiet-warnings", quiet, "Print no warnings");
  addList("--whitelist", whitelist, "Print no warnings about these names");
  addList("--exclude-files", excludedFiles, "Skip these files");
  addList("--exclude-dirs", excludedFolders, "Skip the files below these folders");
  app.add_option("--cuda-path", cudaPath, "The CUDA toolkit to parse with");
  app.add_option("-p", database, "The folder of a compile_commands.json");
  addCompilerFlag("-I", "-I", "Add an include folder");
  addCompilerFlag("-D", "-D", "Define a macro");
  addCompilerFlag("--cuda-gpu-arch", "--cuda-gpu-arch=", "The NVIDIA chip to parse device code for");
  addCompilerFlag("--extra-arg,--extra-arg-before", "", "Add a compiler flag");
  app.add_flag("--default-preprocessor,--skip-excluded-preprocessor-conditional-blocks", onlyCompiledBranches,
               "Leave the branches that are not compiled as they are");
  app.add_flag("--amap", writeUnparsed, "Convert every branch, and write even a file that does not parse");
  app.add_flag("--version,--versions", printVersion, "Print the version of HIP that the output needs");
  addNoEffect("--cuda-kernel-execution-syntax", "launches always keep <<<...>>>");
  addNoEffect("--experimental", "every rule always applies");
  addNoEffect("--miopen", "cuDNN always becomes MIOpen");
  addNoEffect("--use-hip-data-types", "hipDataType is always used");
  addNoEffect("--no-undocumented-features,--no-warnings-on-undocumented-features", "HIPIFY's are not used");
  addNoEffect("-v", "no other program is run");
  app.add_option("--temp-dir")->description("No effect: the sources are read where they are");
  app.add_option("--clang-resource-directory")->description("No effect: hipshift's Clang uses its own");
  app.footer("Options take one dash or two. Further compiler flags follow --.");
}

std::optional<Options> Options::parse(Tool tool, const Arguments &arguments) {
  Options options{.tool = tool};
  CLI::App app("Converts CUDA to HIP, file by file.", nameOf(tool));
  app.set_help_flag("-h,--help,--help-list,--help-hidden,--help-list-hidden", "Print this help");
  options.describe(app);
  const auto separator = std::ranges::find(arguments, "--");
  const Arguments usual = inUsualSpelling({arguments.begin(), separator}, app, tool);
  try {
    app.parse(Arguments(usual.rbegin(), usual.rend()));
  } catch (const CLI::CallForHelp &) {
    fmt::print("{}", app.help());
    return std::nullopt;
  } catch (const CLI::ParseError &error) {
    throw badInput("{}", error.what());
  }
  refuseConflicts(options);
  if (app.count("--examine") > 0)
    options.noOutput = options.printStatistics = true;
  options.onlyCompiledBranches &= !options.writeUnparsed;
  options.writeCsv |= !options.csvFile.empty();

  const Arguments rest(separator + (separator == arguments.end() ? 0 : 1), arguments.end());
  // For Perl, `--` only ends the options.
  if (tool == Tool::Perl && options.files.empty() && options.database.empty())
    options.files = rest;
  else
    options.compilerFlags = options.compilerFlags + rest;
  takeCompilerFlags(Arguments(options.compilerFlags), options);
  return options;
}

bool Options::parses() const {
  return tool == Tool::Clang || onlyCompiledBranches || !cudaPath.empty() || !database.empty();
}

bool Options::excludes(const fs::path &file) const {
  const auto holdsFile = [&](const fs::path &path) { return !path.empty() && isWithin(file, path); };
  return std::ranges::any_of(excludedFiles, holdsFile) || std::ranges::any_of(excludedFolders, holdsFile);
}

} // namespace hipshift::hipify
