#include "lib/frontend/header_cache.h"

#include "lib/cache/cache_files.h"
#include "lib/frontend/frontend.h"
#include "lib/project/units.h"
#include "lib/rules/rules.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::frontend {
namespace {

/// Most programs include several of these. One that clashes with a header that it does not include is parsed
/// again without them.
const std::vector<std::string> commonHeaders = {
    "assert.h",   "float.h", "limits.h",  "math.h",  "stdint.h", "stdio.h", "stdlib.h", "string.h",
    "sys/time.h", "time.h",  "algorithm", "cassert", "chrono",   "cmath",   "cstdint",  "cstdio",
    "cstdlib",    "cstring", "fstream",   "iomanip", "iostream", "map",     "memory",   "numeric",
    "random",     "sstream", "stdexcept", "string",  "vector"};

/// Precompiling costs about as much as parsing twice.
constexpr std::size_t fewestSharers = 3;

/// A macro through which a program can change what the vendors' headers declare.
bool configuresVendorsHeaders(std::string_view macro) {
  macro.remove_prefix(std::min(macro.find_first_not_of('_'), macro.size()));
  return std::ranges::any_of(std::array{"NDEBUG", "CUDA", "CUB_", "CCCL_", "THRUST_", "LIBCUDACXX_", "CG_",
                                        "NV", "HIP_", "GLIBCXX_"},
                             [macro](std::string_view start) { return macro.starts_with(start); });
}

/// The flags that bear on system headers.
Arguments sharedFlags(const Arguments &flags) {
  Arguments kept;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    const bool namesMacro = flag->starts_with("-D") || flag->starts_with("-U");
    if (*flag == "-include" && flag + 1 != flags.end())
      ++flag;
    else if (!namesMacro || flag->size() == 2 || (*flag)[2] == '_' ||
             configuresVendorsHeaders(flag->substr(2)))
      kept.push_back(*flag);
  }
  return kept;
}

/// The vendors' headers that a unit always includes, and that can be included before its first line without
/// changing its meaning.
class LeadingHeaders {
public:
  LeadingHeaders(const project::Project &project, const rules::RuleSet &rules, std::size_t unit)
      : project_(project), rules_(rules) {
    visit(unit);
  }

  std::set<std::string> headers;

private:
  bool visit(std::size_t source) {
    if (!seen_.insert(source).second)
      return true;
    const project::SourceFile &file = project_.sources[source];
    const source::TokenizedText &tokens = *file.tokens;
    const int guard = source::includeGuardBranch(tokens);
    auto include = file.includes.begin();
    for (const source::Directive &directive : tokens.directives()) {
      const source::TokenIndex operand = directive.operands().first;
      if (include != file.includes.end() && include->token == operand) {
        const bool isCertain = tokens[operand].branch == guard;
        if (isCertain && !include->source && mayComeFirst(include->spelling))
          headers.emplace(include->spelling);
        if (isCertain && include->source && !visit(*include->source))
          return false;
        guardsMayBeTested_ = guardsMayBeTested_ || (!isCertain && include->source);
        ++include;
      } else if (definesSetting(tokens, directive, guard)) {
        return false;
      } else if (directive.opens >= 0 && testsVendorsGuard(tokens, directive)) {
        guardsMayBeTested_ = true;
      }
    }
    return true;
  }

  /// Programs test the include guards of C libraries such as cuBLAS, but not those of Thrust or CUB.
  [[nodiscard]] bool mayComeFirst(std::string_view header) const {
    return header.starts_with("thrust/") || header.starts_with("cub/") ||
           header.starts_with("cooperative_groups") ||
           (!guardsMayBeTested_ && rules_.header(header) != nullptr);
  }

  [[nodiscard]] bool testsVendorsGuard(const source::TokenizedText &tokens,
                                       const source::Directive &directive) const {
    return source::anyToken(tokens, directive.operands(), [&](const source::Token &token) {
      return !token.text.starts_with("__CUDACC") && !isOneOf(token.text, {"__CUDA_ARCH__", "__NVCC__"}) &&
             rules_.name(token.text) != nullptr;
    });
  }

  [[nodiscard]] bool definesSetting(const source::TokenizedText &tokens, const source::Directive &directive,
                                    int guard) const {
    const bool definesGuard =
        guard >= 0 && &directive == &tokens.directives()[tokens.branches()[guard].directive + 1];
    const std::string_view macro = tokens[directive.operands().first].text;
    return directive.name == "define" && !definesGuard &&
           (configuresVendorsHeaders(macro) || (macro.starts_with('_') && rules_.name(macro) != nullptr));
  }

  const project::Project &project_;
  const rules::RuleSet &rules_;
  std::set<std::size_t> seen_;
  bool guardsMayBeTested_ = false;
};

struct SharedHeaders {
  /// How they are parsed.
  Arguments command;
  std::vector<std::string> includes;
  /// The precompiled headers that these add to; empty for none.
  fs::path base{};

  [[nodiscard]] fs::path file() const {
    return cache::entryFile("headers", join(command + includes + Arguments{base}, "\n"));
  }

  /// Makes the file in one step, unless the headers do not parse or the cache cannot be written.
  void precompile() const {
    const fs::path output = file();
    std::error_code readOnly;
    fs::create_directories(output.parent_path(), readOnly);
    cache::makeRoomBeside(output);
    const std::string source = output.string() + ".h";
    std::string text;
    for (const std::string &header : includes)
      text += fmt::format("#include <{}>\n", header);
    runFrontend({.command = command + Arguments{source},
                 .overlays = {{source, text}},
                 .precompiled = base,
                 .output = output});
  }
};

struct Use {
  SharedHeaders headers;
  std::vector<ParseTask *> tasks{};
};

/// Each file with the tasks that it would serve.
using Sharing = std::map<fs::path, Use>;

void share(Sharing &sharing, const SharedHeaders &headers, ParseTask &task) {
  Use &use = sharing.try_emplace(headers.file(), Use{headers}).first->second;
  use.tasks.push_back(&task);
}

void provide(const Sharing &sharing, std::size_t fewestTasks, unsigned jobs, const Progress &progress) {
  std::error_code unreadable;
  std::vector<const SharedHeaders *> missing;
  for (const auto &[file, use] : sharing)
    if (use.tasks.size() >= fewestTasks && !fs::exists(file, unreadable))
      missing.push_back(&use.headers);
  std::size_t done = 0;
  const auto make = [&](std::size_t index) {
    missing[index]->precompile();
    return std::string();
  };
  runIsolated(missing.size(), jobs, parserLimits, make, [&](std::size_t, const IsolatedResult &) {
    progress("Reading headers", ++done, missing.size());
  });
  for (const auto &[file, use] : sharing) {
    const bool isReady = fs::exists(file, unreadable);
    for (ParseTask *task : use.tasks)
      if (isReady)
        task->precompiled = file;
      else if (!task->precompiled.empty())
        task->precompileOwnHeaders = [headers = use.headers, made = file] {
          headers.precompile();
          std::error_code failed;
          return fs::exists(made, failed) ? made : headers.base;
        };
  }
}

} // namespace

void precompileSharedHeaders(const project::Project &project, const rules::RuleSet &rules,
                             std::vector<ParseTask> &tasks, unsigned jobs, const Progress &progress) {
  Sharing bases;
  Sharing additions;
  for (ParseTask &task : tasks) {
    if (project.sources[task.source].language == source::Language::C)
      continue;
    const Arguments command = parseCommandStart(project, task.source, task.side, task.level) +
                              sharedFlags(parseFlags(project, task.source));
    const SharedHeaders base{.command = command, .includes = commonHeaders};
    share(bases, base, task);

    std::set<std::string> leading = LeadingHeaders(project, rules, task.source).headers;
    // nvcc includes these by itself.
    if (project::needsGpuCompiler(project, task.source))
      std::erase_if(leading, [](const std::string &header) {
        return isOneOf(header, {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h"});
      });
    if (!leading.empty())
      share(additions,
            {.command = command, .includes = {leading.begin(), leading.end()}, .base = base.file()}, task);
  }
  provide(bases, 1, jobs, progress);
  provide(additions, fewestSharers, jobs, progress);
}

} // namespace hipshift::frontend
