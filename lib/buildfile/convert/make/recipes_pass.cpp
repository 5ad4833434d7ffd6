#include "lib/buildfile/convert/make/passes.h"
#include "lib/buildfile/convert/nvcc_options.h"
#include "lib/rules/build_rules.h"
#include "lib/support/text.h"

#include <array>
#include <fmt/format.h>

namespace hipshift::buildfile::make {
namespace {

bool isHostCompiler(std::string_view program) {
  return std::ranges::any_of(split(program, '-'), [](std::string_view part) {
    return isOneOf(part, {"cc", "c++", "gcc", "g++", "clang", "clang++"});
  });
}

bool isObject(std::string_view argument) {
  return !argument.starts_with('-') &&
         (argument.ends_with(".o") || argument.ends_with(".a") || argument.ends_with(".so"));
}

bool hasOption(const Step &step, std::string_view start) {
  return std::ranges::any_of(step.arguments(),
                             [&](const std::string &argument) { return argument.starts_with(start); });
}

bool links(const Step &step) {
  const Arguments arguments = step.arguments();
  return std::ranges::none_of(arguments,
                              [](const std::string &argument) {
                                return isOneOf(argument,
                                               {"-c", "-E", "-S", "-M", "-MM", "--genco", "-ptx", "--ptx"});
                              }) &&
         (step.has("-o") || std::ranges::any_of(arguments, isObject));
}

class RecipesPass {
public:
  RecipesPass(BuildTexts &files, const fs::path &makefile, const Reading &ported, const Plan &plan,
              const PortedTree &tree, bool othersAreRelocatable)
      : files_(files), makefile_(files.at(makefile)), ported_(ported), folder_(ported.folder), tree_(tree),
        othersAreRelocatable_(othersAreRelocatable) {
    for (const Step &step : plan.steps)
      if (step.program() == "hipcc") {
        isRelocatable_ = isRelocatable_ || step.has("-fgpu-rdc");
        usesOpenMp_ = usesOpenMp_ || (step.isDefault && step.has("-fopenmp"));
        if (step.expansions.front().front() == "hipcc")
          hipcc_ = "hipcc";
      }
  }

  void complete(const Step &step) {
    const std::string program = step.program();
    // A build that is switched off often prints its commands instead.
    if (program == "echo")
      return;
    const bool becomesHipcc =
        isHostCompiler(program) && !step.has("-x") &&
        (anySource(step, &PortedTree::holdsKernels) || (links(step) && step.has("-lamdhip64")));
    if (becomesHipcc)
      useHipcc(step);
    if (becomesHipcc || program == "hipcc")
      completeHipcc(step);
    else if (isHostCompiler(program) || program.starts_with("mpi") || step.has("-c"))
      completeHost(step);
    if (!becomesHipcc && isHostCompiler(program))
      quieten(step, false);
    if (rules::buildRules().tools.contains(program) || program == "nvcc")
      fail(step, fmt::format("{} is NVIDIA's, and ROCm has no program that takes its place", program));
    if (step.isDefault)
      checkArguments(step, becomesHipcc || program == "hipcc");
  }

  void checkInput(const std::string &name, const Place &place, bool isDefault) {
    const fs::path path = folder_ / name;
    std::error_code missing;
    if (isDefault && !name.starts_with('/') && !tree_.holds(path) && fs::exists(path, missing) &&
        reported_.insert(name).second)
      fileOf(place.file)
          .report("build-outside-file", offsetOf(place),
                  fmt::format("the build needs {}, which is outside the port", name));
  }

private:
  using Question = bool (PortedTree::*)(const fs::path &) const;

  [[nodiscard]] bool anySource(const Step &step, Question question) const {
    return std::ranges::any_of(
        step.sources(), [&](const std::string &source) { return (tree_.*question)(folder_ / source); });
  }

  /// hipcc knows where the runtime is, and links device code, its own OpenMP and objects that are not PIC.
  void useHipcc(const Step &step) {
    const Word &word = step.words.front();
    const std::string options =
        step.expansions.front().size() > 1 ? fmt::format(" $(filter -%,{})", word.text) : "";
    if (files_.contains(step.file))
      files_.at(step.file).replace(word, hipcc_ + options);
    else if (const std::string variable = builtInVariable(step); !variable.empty())
      appendLine(fmt::format("{} = {} $(CXXFLAGS) $(CPPFLAGS) {}", variable, hipcc_,
                             links(step) ? "$(LDFLAGS)" : "-c"));
    else
      fail(step, "this command must run hipcc, and is put together where it cannot be changed");
  }

  void completeHipcc(const Step &step) {
    const Arguments sources = step.sources();
    const auto cFiles =
        std::ranges::count_if(sources, [](const std::string &source) { return source.ends_with(".c"); });
    const bool linksDeviceCode =
        links(step) && (isRelocatable_ || (othersAreRelocatable_ && takesOthersObjects(step)));
    if (linksDeviceCode && !step.has("-fgpu-rdc"))
      add(step, "-fgpu-rdc");
    if ((linksDeviceCode || std::ssize(sources) > cFiles) && !surelyNamesChip(step))
      add(step, architectureOption);
    if (links(step) && usesOpenMp_ && !step.has("-fopenmp"))
      add(step, "-fopenmp");
    quieten(step, true);
    if (step.has("-x"))
      return;
    if (links(step))
      separateObjects(step);
    if (cFiles > 0)
      completeC(step, cFiles == std::ssize(sources));
  }

  /// Clang takes a chip twice, and with none it builds for an old one.
  [[nodiscard]] bool surelyNamesChip(const Step &step) const {
    const auto namesChip = [](std::string_view text) { return contains(text, "--offload-arch"); };
    return std::ranges::any_of(step.words, namesChip, &Word::text) ||
           (hasOption(step, "--offload-arch") && std::ranges::none_of(ported_.guessedValues, namesChip));
  }

  /// HIP warns of each status that goes unread, and Clang of each of GCC's warnings that it does not know.
  /// These options come last, since -Wall would undo the first.
  void quieten(const Step &step, bool isHipcc) {
    const Arguments sources = step.sources();
    std::string options;
    if (anySource(step, &PortedTree::discardsStatuses) && !sources.front().ends_with(".c") &&
        !step.has(isHipcc ? "-Wno-unused-value" : "-Wno-unused-result"))
      options = isHipcc ? " -Wno-unused-value" : " -Wno-unused-result";
    if (isHipcc && !step.has("-Wno-unknown-warning-option") &&
        std::ranges::any_of(std::array{"-Wduplicated-", "-Wlogical-op", "-Wrestrict", "-Wstringop-",
                                       "-Wno-maybe-", "-Wno-stringop-"},
                            [&](const char *start) { return hasOption(step, start); }))
      options += " -Wno-unknown-warning-option";
    if (!options.empty() && files_.contains(step.file) &&
        quietened_.emplace(step.file, step.words.back().end()).second)
      files_.at(step.file).insert(step.words.back().end(), options);
  }

  /// nvcc keeps a C++ standard from C files; Clang refuses it, unless a later option names a C standard.
  void completeC(const Step &step, bool isAllC) {
    completeHost(step);
    const Arguments arguments = step.arguments();
    const auto standard = std::find_if(arguments.rbegin(), arguments.rend(), [](const std::string &argument) {
      return contains(argument, "-std=");
    });
    if (standard == arguments.rend() || !contains(*standard, "++"))
      return;
    if (isAllC && files_.contains(step.file))
      files_.at(step.file).insert(step.words.back().end(), " $(if $(filter %.c,$^),-std=gnu17)");
    else if (isAllC)
      appendLine("%.o: CPPFLAGS += $(if $(filter %.c,$<),-std=gnu17)");
    else
      fail(step, "hipcc cannot compile C and C++ in one command that names a C++ standard");
  }

  void completeHost(const Step &step) {
    if (anySource(step, &PortedTree::includesHip)) {
      if (!hasOption(step, "-D__HIP_PLATFORM_"))
        add(step, platformDefinition);
      if (std::ranges::none_of(step.arguments(), [](const std::string &argument) {
            return contains(argument, "/opt/rocm/include");
          }))
        add(step, fmt::format("-I{}/include", rocmFolder));
    }
    if (step.program() == "hipcc" || !links(step) || !step.has("-lamdhip64"))
      return;
    if (isRelocatable_)
      fail(step, fmt::format("device code that spans files must be linked by hipcc -fgpu-rdc, not by {}",
                             step.program()));
    // ROCm's compiler does not make position-independent objects unasked.
    if (!step.has("-no-pie") && !step.has("-shared"))
      add(step, "-no-pie");
  }

  /// hipcc puts `-x hip` ahead of each source, which would hold for the objects after it too.
  void separateObjects(const Step &step) {
    bool followsSource = false;
    bool guessesLanguage = true;
    for (std::size_t index = 1; index < step.words.size(); ++index) {
      const Word &word = step.words[index];
      const bool hasSources =
          !Step{.file = {}, .rule = {}, .expansions = {step.expansions[index]}}.sources().empty();
      const bool hasObjects =
          step.words[index - 1].text != "-o" && std::ranges::any_of(step.expansions[index], isObject);
      std::string text(word.text);
      if (hasSources && hasObjects)
        text = fmt::format("$(filter-out %.o %.a %.so,{0}) -x none $(filter %.o %.a %.so,{0})", word.text);
      else if (hasObjects && followsSource)
        text.insert(0, "-x none ");
      const bool endsGuessing = text != word.text;
      if (hasSources && !guessesLanguage)
        text.insert(0, "-x hip ");
      guessesLanguage = guessesLanguage && !endsGuessing;
      followsSource = (followsSource || hasSources) && !hasObjects;
      if (files_.contains(step.file))
        files_.at(step.file).replace(word, text);
      else if (endsGuessing)
        fail(step, "hipcc cannot take objects after a source in one command");
    }
  }

  static bool takesOthersObjects(const Step &step) {
    return std::ranges::any_of(step.arguments(), [](const std::string &argument) {
      return (argument.starts_with("-L") && !argument.starts_with("-L/opt/")) ||
             (isObject(argument) && contains(argument, "/"));
    });
  }

  void checkArguments(const Step &step, bool isHipcc) {
    const Arguments arguments = step.arguments();
    for (const std::string &source : step.sources())
      checkInput(source, {step.file, step.words.front()}, true);
    if (isOneOf(step.program(), {"mkdir", "cp", "mv"}) && arguments.back().starts_with("..") &&
        !tree_.holds(folder_ / arguments.back()) && !std::exchange(writesOutside_, true))
      fileOf(step.file).report("build-writes-outside", offsetOf({step.file, step.words.front()}),
                               "the build writes to " + arguments.back());
    if (step.program() == "cp")
      for (const std::string &argument : arguments)
        if (const fs::path header = fs::path(argument).filename();
            argument.starts_with('/') && contains(argument, "/include/") && !tree_.holds(argument) &&
            rules::builtInRules().header(header.string()) != nullptr)
          fail(step, fmt::format("this copies CUDA's {}, which ROCm does not have", header.string()));
    if (!isHipcc && !isHostCompiler(step.program()))
      return;
    Words words(arguments.size());
    std::ranges::transform(arguments, words.begin(),
                           [](const std::string &argument) { return Word{argument, 0}; });
    const TranslatedOptions left = translateOptions(words, {.reachesNvcc = isHipcc});
    for (const OptionChange &change : left.changes)
      if (change.word.text.starts_with('-') && change.word.text != "-Xlinker")
        fail(step, fmt::format("this command still gets {}, which is put together where it cannot be changed",
                               change.word.text));
    // One that is written out has been reported at its own line.
    for (const OptionRemark &failure : left.failures)
      if (std::ranges::none_of(ported_.files,
                               [&](const auto &entry) { return contains(entry.second, failure.word.text); }))
        fail(step, failure.message);
  }

  void add(const Step &step, std::string_view option) {
    if (files_.contains(step.file))
      files_.at(step.file).insert(step.words.front().end(), " " + std::string(option));
    else if (!builtInVariable(step).empty())
      appendLine(fmt::format("{} += {}", links(step) ? "LDFLAGS" : "CPPFLAGS", option));
    else if (option != architectureOption)
      fail(step,
           fmt::format("this command needs {}, and is put together where it cannot be changed", option));
  }

  /// COMPILE.c, LINK.o or the like, if the step is one of Make's own rules.
  static std::string builtInVariable(const Step &step) {
    const std::string_view word = step.words.front().text;
    return std::string(
        word.starts_with("$(COMPILE.") || word.starts_with("$(LINK.") ? word.substr(2, word.size() - 3) : "");
  }

  void appendLine(const std::string &line) {
    makefile_.insert(static_cast<source::Offset>(makefile_.text().size()), "\n" + line + "\n");
  }

  void fail(const Step &step, std::string message) {
    fileOf(step.file).reportUnconverted(step.isDefault, offsetOf({step.file, step.words.front()}),
                                        std::move(message));
  }

  BuildText &fileOf(const fs::path &file) { return files_.contains(file) ? files_.at(file) : makefile_; }
  [[nodiscard]] source::Offset offsetOf(const Place &place) const {
    return files_.contains(place.file) ? place.word.begin : 0;
  }

  BuildTexts &files_;
  BuildText &makefile_;
  const Reading &ported_;
  fs::path folder_;
  const PortedTree &tree_;
  bool othersAreRelocatable_;
  std::string hipcc_ = std::string(rocmFolder) + "/bin/hipcc";
  std::set<std::string> reported_;
  std::set<std::pair<fs::path, source::Offset>> quietened_;
  bool isRelocatable_ = false;
  bool usesOpenMp_ = false;
  bool writesOutside_ = false;
};

} // namespace

void completeRecipes(BuildTexts &files, const fs::path &makefile, const Reading &ported, const Plan &plan,
                     const PortedTree &tree, bool othersAreRelocatable) {
  RecipesPass pass(files, makefile, ported, plan, tree, othersAreRelocatable);
  for (const Step &step : plan.steps)
    pass.complete(step);
  for (const Input &input : plan.inputs)
    pass.checkInput(input.name, input.rule, input.isDefault);
  for (const auto &[path, text] : ported.files)
    if (files.contains(path))
      files.at(path).commit();
}

} // namespace hipshift::buildfile::make
