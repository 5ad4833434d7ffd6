#include "lib/buildfile/convert/make/passes.h"
#include "lib/buildfile/convert/nvcc_options.h"
#include "lib/rules/build_rules.h"
#include "lib/support/text.h"
#include <fmt/format.h>
#include <ranges>

namespace hipshift::buildfile::make {
namespace {

using Kind = Statement::Kind;

bool isDeviceLink(Word word) { return isOneOf(word.text, {"-dlink", "--device-link"}); }

bool isArchiving(Word word) { return isOneOf(word.text, {"-lib", "--lib"}); }

std::string outputOf(const Words &arguments) {
  const auto option = std::ranges::find(arguments, "-o", &Word::text);
  return std::string(arguments.end() - option > 1 ? option[1].text : "$@");
}

bool isOneGpu(std::string_view value) {
  return value.starts_with("sm_") && std::ranges::all_of(value, isNameCharacter);
}

class OptionsPass {
public:
  OptionsPass(BuildText &file, const Original &original) : file_(file), original_(original) {}

  void run() {
    for (const Statement &statement : parse(file_.text())) {
      if (statement.kind == Kind::Recipe)
        for (const Words &command : simpleCommands(statement.value))
          portCommand(command);
      else if (statement.kind == Kind::Assignment)
        portAssignment(statement);
      else if (statement.kind == Kind::Other)
        portRange(statement.value, false);
    }
  }

private:
  void portAssignment(const Statement &assignment) {
    // The variable keeps its meaning, so `make ARCH=gfx90a` works as `make ARCH=sm_80` did.
    if (isOneGpu(assignment.value.text))
      file_.replace(assignment.value, "$(HIP_ARCH)");
    else if (original_.roles.holdsLibraries(assignment.name.text))
      portLibraryNames(assignment.value);
    else
      portRange(assignment.value, original_.roles.reachesNvcc(assignment.name.text));
  }

  void portLibraryNames(Word names) {
    for (const Word &name : shellWords(names))
      if (const rules::GpuLibrary *library = rules::buildRules().library(name.text);
          library != nullptr && !library->hip.empty())
        file_.replace(name, library->hip);
  }

  void portCommand(const Words &command) {
    const auto nvcc =
        std::ranges::find_if(command, [this](Word word) { return original_.roles.isNvcc(word); });
    if (isOneOf(command.front().text, {"echo", "printf"}))
      return;
    if (nvcc != command.end() && std::any_of(nvcc + 1, command.end(), isDeviceLink))
      emptyDeviceLink({nvcc + 1, command.end()});
    else if (nvcc != command.end() && std::any_of(nvcc + 1, command.end(), isArchiving) &&
             archivesOnlyObjects())
      useArchiver({nvcc, command.end()});
    else
      portRange(between(command.front(), command.back()), nvcc != command.end());
  }

  /// hipcc links device code in the final link, so the object that other rules expect has nothing to hold.
  void emptyDeviceLink(const Words &arguments) {
    file_.replace(arguments.front(), "-x c++ -c /dev/null -o " + outputOf(arguments));
    for (std::size_t index = 1; index < arguments.size(); ++index)
      file_.remove(arguments[index]);
  }

  [[nodiscard]] bool archivesOnlyObjects() const {
    return std::ranges::all_of(original_.plan.steps, [](const Step &step) {
      return std::ranges::none_of(step.words, isArchiving) || step.sources().empty();
    });
  }

  void useArchiver(const Words &command) {
    file_.replace(command.front(), "$(AR) rcs " + outputOf(command));
    for (std::size_t index = 1; index < command.size(); ++index)
      if (const std::string_view word = command[index].text;
          !isOneOf(word, {"$<", "$^", "$+", "$?"}) &&
          !trim(original_.reading.variables.expand(word)).ends_with(".o"))
        file_.remove(command[index]);
  }

  void portRange(Word range, bool reachesNvcc) {
    if (unwrapHostFlags(range))
      return;
    for (const Words &words : wordLists(range)) {
      const TranslatedOptions translated = translateOptions(
          words,
          {.reachesNvcc = reachesNvcc,
           .raisesStandard = original_.tree.needsCxx17(),
           .architecture = architectureFor(words),
           .expand = [this](std::string_view text) { return original_.reading.variables.expand(text); },
           .keepOnHost = [this](std::string_view text) { return keptOnHost(text); }});
      for (const auto &[word, hip] : translated.changes) {
        // An enclosing word that is replaced takes its inner words along; the next round finds them again.
        if (std::ranges::any_of(
                changed_, [&](Word outer) { return outer.begin <= word.begin && word.begin < outer.end(); }))
          continue;
        changed_.push_back(word);
        if (hip.empty())
          file_.remove(word);
        else
          file_.replace(word, hip);
      }
      for (const OptionRemark &failure : translated.failures)
        file_.reportUnconverted(isUsedByDefault(failure.word), failure.word.begin, failure.message,
                                failure.advice);
      for (const OptionRemark &note : translated.notes)
        file_.report("build-option", note.word.begin, note.message);
    }
  }

  [[nodiscard]] std::string keptOnHost(std::string_view options) const {
    std::set<std::string_view> words = original_.roles.wordsBehind(options);
    for (const Word &word : shellWords({options, 0}))
      words.insert(word.text);
    std::string text(options);
    // -Ofast sorts first and is replaced last, since it becomes another of them.
    for (const std::string_view word : words | std::views::reverse)
      if (isHostFastMath(word))
        text = fmt::format("$(subst {},{},{})", word, onlyOnHost(word), text);
    return text;
  }

  /// `$(addprefix -Xcompiler ,FLAGS)` becomes `FLAGS`.
  bool unwrapHostFlags(Word range) {
    bool isFound = false;
    for (const Word &reference : referencesIn(range)) {
      const std::optional<FunctionCall> call = functionCall(reference);
      if (!call || call->name != "addprefix" || call->arguments.size() != 2)
        continue;
      const std::string_view prefix = split(trim(call->arguments[0].text), '=').front();
      if (isOneOf(prefix, {"-Xcompiler", "--compiler-options"})) {
        file_.replace(reference, keptOnHost(trim(call->arguments[1].text)));
        isFound = true;
      }
    }
    return isFound;
  }

  [[nodiscard]] std::string architectureFor(const Words &words) const {
    for (const Word &word : words)
      if (const std::string_view value = word.text.substr(word.text.find('=') + 1);
          word.text.starts_with("-arch=$(") && holdsOneGpu(value.substr(2, value.size() - 3)))
        return "--offload-arch=" + std::string(value);
    return std::string(architectureOption);
  }

  /// Whether portAssignment converts every value that the variable is given.
  [[nodiscard]] bool holdsOneGpu(std::string_view variable) const {
    bool isSet = false;
    for (const auto &[path, text] : original_.reading.files)
      for (const Statement &statement : parse(text))
        if (statement.kind == Kind::Assignment && statement.name.text == variable) {
          if (!isOneGpu(statement.value.text))
            return false;
          isSet = true;
        }
    return isSet;
  }

  [[nodiscard]] bool isUsedByDefault(Word word) const {
    return std::ranges::any_of(original_.plan.steps,
                               [&](const Step &step) { return step.isDefault && step.has(word.text); });
  }

  [[nodiscard]] Word between(Word first, Word last) const {
    return Word{file_.text(), 0}.slice(first.begin, last.end() - first.begin);
  }

  BuildText &file_;
  const Original &original_;
  Words changed_;
};

} // namespace

void portOptions(BuildText &file, const Original &original) {
  do
    OptionsPass(file, original).run();
  while (file.commit());
}

} // namespace hipshift::buildfile::make
