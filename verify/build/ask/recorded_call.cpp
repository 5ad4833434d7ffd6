#include "verify/build/ask/recorded_call.h"

#include "lib/cache/cached_compiler.h"
#include "lib/source/language.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include <unistd.h>

namespace hipshift::build {
namespace {

bool isFollowedByValue(std::string_view option) {
  return isOneOf(option, {"-o",
                          "-x",
                          "-I",
                          "-L",
                          "-D",
                          "-U",
                          "-l",
                          "-MF",
                          "-MT",
                          "-MQ",
                          "-include",
                          "-isystem",
                          "-iquote",
                          "-idirafter",
                          "-imacros",
                          "-ccbin",
                          "-arch",
                          "-gencode",
                          "--generate-code",
                          "--compiler-options",
                          "--output-file",
                          "--threads",
                          "-mllvm"}) ||
         (option.starts_with("-X") && !contains(option, "="));
}

} // namespace

bool RecordedCall::has(std::initializer_list<std::string_view> options) const {
  return std::ranges::any_of(arguments,
                             [&](const std::string &argument) { return isOneOf(argument, options); });
}

std::optional<std::string> RecordedCall::valueOf(std::string_view option) const {
  return cache::valueAfter(arguments, option);
}

Arguments RecordedCall::inputs() const {
  Arguments words;
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    if (isFollowedByValue(arguments[index]))
      ++index;
    else if (!arguments[index].starts_with('-'))
      words.push_back(arguments[index]);
  }
  return words;
}

std::vector<RecordedCall::Source> RecordedCall::sources() const {
  using source::Language;
  const Arguments files = inputs();
  std::vector<Source> found;
  // Clang's -x holds for the files after it, and nvcc's for all.
  std::string named = tool() == "nvcc" ? valueOf("-x").value_or("") : "";
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    const std::string &word = arguments[index];
    if (word.starts_with("-x"))
      named = word == "-x" && index + 1 < arguments.size() ? arguments[++index]
                                                           : word.substr(word.starts_with("-x=") ? 3 : 2);
    const Language language = source::languageOf(word).value_or(Language::Header);
    const bool isNamedGpuCode = isOneOf(named, {"cu", "cuda", "hip"});
    if (std::ranges::count(files, word) > 0 && language != Language::Header)
      found.push_back({(folder / word).lexically_normal(),
                       isNamedGpuCode || (isOneOf(named, {"", "none"}) &&
                                          (language == Language::Cuda || language == Language::Hip))});
  }
  return found;
}

bool RecordedCall::links() const {
  return !onlyListsHeaders() &&
         !has({"-c", "--compile", "-dc", "--device-c", "-dw", "-dlink", "--device-link", "-lib", "-r", "-S",
               "-E", "-ptx", "--ptx", "-cubin", "--cubin", "-fatbin", "--fatbin", "--cuda-device-only",
               "-fsyntax-only"});
}

Arguments RecordedCall::libraries() const {
  Arguments names;
  for (const std::string &argument : arguments)
    if (argument.starts_with("-l"))
      names.push_back(argument.substr(2));
  for (const fs::path input : inputs())
    if (const std::string name = input.filename(); input.is_absolute() && name.starts_with("lib"))
      names.push_back(name.substr(3, name.find('.') - 3));
  return names;
}

void RecordedCall::store(const fs::path &log) const {
  const Arguments fields =
      Arguments{std::to_string(static_cast<int>(result.ending)), std::to_string(result.status),
                replaceAll(result.err, {"\0", 1}, ""), folder} +
      arguments;
  writeFile(
      log / fmt::format("{:020}-{}", std::chrono::steady_clock::now().time_since_epoch().count(), ::getpid()),
      join(fields, {"\0", 1}));
}

std::vector<RecordedCall> RecordedCall::readAll(const fs::path &log) {
  constexpr std::size_t fixedFields = 4;
  std::vector<RecordedCall> calls;
  for (const fs::path &file : std::set<fs::path>(fs::directory_iterator(log), {})) {
    const std::string text = readFile(file);
    const std::vector<std::string_view> fields = split(text, '\0');
    if (fields.size() <= fixedFields)
      continue;
    RecordedCall &call = calls.emplace_back(fields[3], Arguments(fields.begin() + fixedFields, fields.end()));
    call.result.ending = static_cast<Ending>(std::stoi(std::string(fields[0])));
    call.result.status = std::stoi(std::string(fields[1]));
    call.result.err = fields[2];
  }
  return calls;
}

} // namespace hipshift::build
