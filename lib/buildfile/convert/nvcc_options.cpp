#include "lib/buildfile/convert/nvcc_options.h"

#include "lib/rules/build_rules.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <utility>

namespace hipshift::buildfile {
namespace {

using Kind = rules::NvccOption::Kind;

/// Without the quotes around it, which inside one of CMake's strings are escaped.
std::string_view bare(std::string_view value) {
  for (const std::string_view quote : {"\\\"", "\"", "'"})
    if (value.size() >= 2 * quote.size() && value.starts_with(quote) && value.ends_with(quote))
      return bare(value.substr(quote.size(), value.size() - 2 * quote.size()));
  return value;
}

/// nvcc divides the value of -Xcompiler and -Xlinker at blanks, and at commas that are not escaped.
std::vector<std::string> listedItems(std::string_view value) {
  const std::string text = replaceAll(bare(value), "$<COMMA>", ",");
  std::vector<std::string> items(1);
  char quote = 0;
  for (std::size_t index = 0; index < text.size();) {
    const std::size_t end = std::max(referenceEnd(text, index), index + 1);
    const std::size_t blank = blankAt(text, index);
    std::string &item = items.back();
    if (text[index] == quote || (item.empty() && quote == 0 && (text[index] == '"' || text[index] == '\'')))
      quote = quote == 0 ? text[index] : '\0';
    else if (text[index] == ',' && item.ends_with('\\'))
      item.erase(item.find_last_not_of('\\') + 1).push_back(',');
    else if (blank > 0 || text[index] == ';' || (text[index] == ',' && !item.starts_with("-Wl")))
      items.emplace_back();
    else
      item += text.substr(index, end - index);
    index = std::max(end, index + blank);
  }
  std::erase(items, "");
  return items;
}

bool namesNvidiaGpu(std::string_view value) {
  return contains(value, "sm_") || contains(value, "compute_") || contains(value, "lto_") ||
         isOneOf(value, {"native", "all", "all-major"});
}

class Translator {
public:
  Translator(const Words &words, const OptionContext &context) : words_(words), context_(context) {}

  TranslatedOptions run() {
    for (; index_ < words_.size(); ++index_) {
      const std::string_view text = bare(words_[index_].text);
      if (!text.starts_with('-'))
        continue;
      const std::size_t equals = text.find('=');
      const auto [first, last] = rules::buildRules().options.equal_range(text.substr(0, equals));
      const bool isTaken = std::any_of(first, last, [&](const auto &entry) {
        return translate(entry.second, equals == std::string_view::npos
                                           ? std::nullopt
                                           : std::optional(text.substr(equals + 1)));
      });
      if (!isTaken && text.starts_with("-l"))
        translateLibraries(text.substr(2));
      // CMake has nvcc pass what it does not know to the host's compiler.
      if (context_.isOnlyForNvcc && isHostFastMath(text) &&
          (index_ == 0 || words_[index_ - 1].text != "-Xarch_host") && !isTaken)
        result_.changes.push_back({words_[index_], onlyOnHost(text)});
    }
    return std::move(result_);
  }

private:
  /// Says whether the word at hand is this option.
  bool translate(const rules::NvccOption &option, std::optional<std::string_view> attached) {
    if ((option.isCommon && !context_.reachesNvcc) || (attached && !option.takesValue))
      return false;
    const bool usesNext = option.takesValue && !attached;
    if (usesNext && index_ + 1 == words_.size())
      return false;
    const Word &name = words_[index_];
    const std::string_view value = usesNext ? words_[index_ + 1].text : attached.value_or("");
    if (!option.advice.empty()) {
      result_.failures.push_back(
          {name, fmt::format("hipcc has no option like {}", name.text), option.advice});
      return true;
    }
    const std::optional<std::string> hip = equivalent(option, value, usesNext);
    if (!hip)
      return false;
    if (!option.note.empty())
      result_.notes.push_back({name, fmt::format("{} is dropped: {}", name.text, option.note)});
    if (!usesNext) {
      if (*hip != name.text)
        result_.changes.push_back({name, *hip});
      return true;
    }
    result_.changes.push_back({name, ""});
    if (*hip != words_[++index_].text)
      result_.changes.push_back({words_[index_], *hip});
    return true;
  }

  /// Nothing where the words must stay as they are.
  std::optional<std::string> equivalent(const rules::NvccOption &option, std::string_view value,
                                        bool isSeparate) {
    const std::string expanded = context_.expand(bare(value));
    switch (option.kind) {
    case Kind::Architecture:
      // Apple's compilers have an -arch too.
      if (!namesNvidiaGpu(expanded) && !namesNvidiaGpu(value) && isKnown(expanded) && !expanded.empty())
        return std::nullopt;
      return std::exchange(hasArchitecture_, true) ? "" : context_.architecture;
    case Kind::Host:
      if (contains(value, "$") && !contains(value, ",") && contains(expanded, ",-") &&
          !contains(expanded, "-Wl"))
        result_.failures.push_back(
            {words_[index_], fmt::format("{} lists options with commas, as only nvcc takes them", value),
             "Separate them with blanks."});
      return hostOptions(value);
    case Kind::Linker:
      if (isSeparate && words_[index_].text == "-Xlinker" && bare(value) == value && !contains(value, ","))
        return std::nullopt;
      return "-Wl," + join(listedItems(value), ",");
    case Kind::Standard:
      return standard(value, expanded, isSeparate);
    case Kind::Plain:
      break;
    }
    if (option.hip)
      return replaceAll(*option.hip, "$1", value);
    const auto found = option.values.find(expanded);
    return found != option.values.end() ? std::optional(found->second) : std::nullopt;
  }

  [[nodiscard]] std::string hostOptions(std::string_view value) const {
    std::vector<std::string> items = listedItems(value);
    for (std::string &item : items)
      item = isHostFastMath(item) ? onlyOnHost(item) : context_.keepOnHost(item);
    return join(items, " ");
  }

  std::optional<std::string> standard(std::string_view value, const std::string &expanded, bool isSeparate) {
    const std::size_t plus = expanded.find("++");
    if (plus == std::string::npos)
      return std::nullopt;
    if (!context_.raisesStandard || !isOldStandard(expanded.substr(plus + 2)))
      return isSeparate ? std::optional("-std=" + std::string(value)) : std::nullopt;
    result_.notes.push_back(
        {words_[index_], fmt::format("{} becomes C++17, which the port's headers need", expanded)});
    return "-std=" + expanded.substr(0, plus + 2) + "17";
  }

  void translateLibraries(std::string_view list) {
    std::vector<std::string> options;
    bool changes = false;
    for (const std::string_view name : split(list, ',')) {
      const rules::GpuLibrary *library = rules::buildRules().library(name);
      const bool isMapped = library != nullptr && !library->hip.empty();
      if (library != nullptr && !isMapped)
        result_.failures.push_back(
            {words_[index_], fmt::format("ROCm has no library in place of {}", name), library->advice});
      changes = changes || isMapped;
      options.push_back("-l" + (isMapped ? library->hip : std::string(name)));
    }
    if (changes)
      result_.changes.push_back({words_[index_], join(options, " ")});
  }

  const Words &words_;
  const OptionContext &context_;
  std::size_t index_ = 0;
  bool hasArchitecture_ = false;
  TranslatedOptions result_;
};

} // namespace

TranslatedOptions translateOptions(const Words &words, const OptionContext &context) {
  return Translator(words, context).run();
}

bool isOldStandard(std::string_view number) { return isOneOf(number, {"98", "03", "0x", "11", "1y", "14"}); }

bool isHostFastMath(std::string_view option) {
  return isOneOf(option, {"-Ofast", "-ffast-math", "-ffinite-math-only", "-funsafe-math-optimizations",
                          "-fassociative-math", "-freciprocal-math", "-fno-signed-zeros"});
}

std::string onlyOnHost(std::string_view option) {
  return option == "-Ofast" ? "-O3 -Xarch_host -ffast-math" : "-Xarch_host " + std::string(option);
}

bool awaitsValue(std::string_view word) {
  const auto found = rules::buildRules().options.find(word);
  return found != rules::buildRules().options.end() && found->second.takesValue && word != "-Werror";
}

} // namespace hipshift::buildfile
