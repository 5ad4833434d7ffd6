#include "lib/buildfile/convert/cmake/passes.h"
#include "lib/buildfile/convert/nvcc_options.h"
#include "lib/rules/build_rules.h"
#include "lib/support/text.h"
#include <set>
#include <utility>

namespace hipshift::buildfile::cmake {
namespace {

/// One past the `>` that closes the `$<` at `index`, or the end of the text. With `stopsAtColon`, one past
/// the colon that ends its condition.
std::size_t expressionEnd(std::string_view text, std::size_t index, bool stopsAtColon) {
  for (int depth = 0; index < text.size(); ++index) {
    depth += static_cast<int>(text[index] == '<') - static_cast<int>(text[index] == '>');
    if ((text[index] == '>' && depth == 0) || (stopsAtColon && text[index] == ':' && depth == 1))
      return index + 1;
  }
  return index;
}

std::size_t unitEnd(std::string_view text, std::size_t index) {
  const std::string_view rest = text.substr(index);
  if (rest.starts_with("$<"))
    return expressionEnd(text, index, false);
  for (const std::string_view quote : {"\\\"", "\"", "'"}) {
    std::size_t close = rest.starts_with(quote) ? rest.find(quote, quote.size()) : std::string_view::npos;
    while (close != std::string_view::npos && rest[close - 1] == '\\')
      close = rest.find(quote, close + 1);
    if (close != std::string_view::npos)
      return index + close + quote.size();
  }
  return std::max(referenceEnd(text, index), index + 1);
}

/// The options in an argument: between blanks and semicolons, and inside generator expressions.
void addWords(Word content, Words &words) {
  const std::string_view text = content.text;
  const std::string_view separators = contains(text, "$<IF:") ? ";>," : ";>";
  const auto separatorAt = [&](std::size_t index) {
    return std::max<std::size_t>(blankAt(text, index), contains(separators, text.substr(index, 1)) ? 1 : 0);
  };
  for (std::size_t index = 0; index < text.size();) {
    const std::size_t start = index;
    if (separatorAt(index) > 0) {
      index += separatorAt(index);
    } else if (text.substr(index).starts_with("$<")) {
      index = expressionEnd(text, index, true);
    } else if (text.substr(index).starts_with("SHELL:")) {
      index += std::string_view("SHELL:").size();
    } else {
      while (index < text.size() && separatorAt(index) == 0)
        index = unitEnd(text, index);
      words.push_back(content.slice(start, index - start));
    }
  }
}

const Argument &argumentOf(const Invocation &command, Word word) {
  return *std::ranges::find_if(command.arguments,
                               [&](const Argument &other) { return word.begin < other.whole.end(); });
}

/// Whether several options in the place of `word` must be parted by semicolons, as the items of a quoted
/// list.
bool isInQuotedList(const Invocation &command, Word word) {
  const Argument *argument = &argumentOf(command, word);
  const std::string_view text = argument->content.text;
  if (!argument->isQuoted() || word.begin < argument->content.begin || contains(text, "SHELL:"))
    return false;
  const bool isString = command.name == "string" || command[0].starts_with("CMAKE_") ||
                        command.has("COMPILE_FLAGS") || command.has("LINK_FLAGS");
  return contains(text, ";") || (!isString && (contains(text, "$<") || !contains(text, " ")));
}

} // namespace

void portOptions(const Site &site) {
  const Invocation &command = site.command;
  const std::string text = toLower(command.whole.text);
  const bool runsProgram = command.has("COMMAND");
  const bool reachesNvcc = runsProgram ? contains(text, "nvcc") || contains(text, "cmake_cuda_compiler")
                                       : contains(text, "cuda") || contains(text, "nvcc") ||
                                             command.name.ends_with("compile_options");
  if (isOneOf(command.name, {"message", "if", "elseif", "option", "add_test"}) ||
      (runsProgram && !reachesNvcc) || (command.name == "string" && !command[0].ends_with("PEND")))
    return;
  Words words;
  for (const Argument &argument : command.arguments) {
    // What follows is the variable's description.
    if (command.name == "set" && argument.whole.text == "CACHE")
      break;
    if (argument.isQuoted() && !words.empty() && awaitsValue(words.back().text))
      words.push_back(argument.whole);
    else
      addWords(argument.content, words);
  }
  for (const Word &word : words)
    if (const rules::GpuLibrary *library =
            word.text.starts_with("-l") ? rules::buildRules().library(word.text.substr(2)) : nullptr)
      site.usage.packages.insert(library->package);
  const std::string_view variable = command[command.name == "set" ? 0 : 1];
  const bool setsNvccFlags =
      variable.starts_with("CMAKE_CUDA_FLAGS") || variable.starts_with("CUDA_NVCC_FLAGS");
  const TranslatedOptions translated =
      translateOptions(words, {.reachesNvcc = reachesNvcc,
                               .isOnlyForNvcc = setsNvccFlags,
                               .raisesStandard = site.tree.needsCxx17(),
                               .architecture = runsProgram ? "--offload-arch=${HIP_ARCH}" : "",
                               .expand = [&](std::string_view value) { return site.scope.expand(value); }});
  // A string whose options all go, goes with its quotes, unless it is a variable's whole value.
  const auto isEmptied = [&](Word word) {
    const Argument &argument = argumentOf(command, word);
    std::size_t dropped = 0;
    for (const OptionChange &change : translated.changes)
      dropped += change.hip.empty() && &argumentOf(command, change.word) == &argument ? 1 : 0;
    return argument.isQuoted() && &argument - command.arguments.data() >= 2 &&
           !command.name.ends_with("_properties") && !contains(argument.content.text, "$<") &&
           std::cmp_equal(dropped, std::ranges::count_if(words, [&](Word other) {
                            return &argumentOf(command, other) == &argument;
                          }));
  };
  std::set<const Argument *> removed;
  for (const auto &[word, hip] : translated.changes) {
    if (isEmptied(word)) {
      if (removed.insert(&argumentOf(command, word)).second)
        site.file.remove(argumentOf(command, word).whole);
      continue;
    }
    const bool isPropertyValue = command.name.ends_with("_properties") &&
                                 std::ranges::any_of(command.arguments, [&](const Argument &argument) {
                                   return argument.whole.text == word.text;
                                 });
    if (isPropertyValue)
      site.file.replace(word, "\"" + hip + "\"");
    else if (hip.empty())
      site.file.remove(word);
    else
      site.file.replace(word, isInQuotedList(command, word) ? replaceAll(hip, " ", ";") : hip);
  }
  for (const OptionRemark &failure : translated.failures)
    site.fail(failure.word, failure.message, failure.advice);
  for (const OptionRemark &note : translated.notes)
    site.file.report("build-option", note.word.begin, note.message);
}

} // namespace hipshift::buildfile::cmake
