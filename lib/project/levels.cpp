#include "lib/project/levels.h"

#include "lib/project/units.h"
#include "lib/source/conditions.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <array>
#include <ranges>

namespace hipshift::project {
namespace {

using source::TokenIndex;
using source::TokenRange;

/// Those that the parser, nvcc and cuda-emu all know.
constexpr std::array knownLevels = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90};

/// What does no work: nothing, a complaint, or an early end.
bool isStub(const source::TokenizedText &tokens, TokenRange code) {
  for (TokenIndex index = code.first; index < code.end; ++index) {
    if (tokens[index] == "#" && isOneOf(tokens[index + 1].text, {"define", "include"}))
      return false;
    const bool isCall =
        tokens[index].isIdentifier() && tokens[index + 1] == "(" && tokens[index].directive < 0;
    const std::string name = toLower(tokens[index].text);
    if (isCall && (contains(name, "assert") || contains(name, "trap") || contains(name, "print") ||
                   contains(name, "unused") || isOneOf(name, {"exit", "abort", "puts"})))
      index = source::closingBracket(tokens, index + 1).value_or(code.end);
    else if (isCall ||
             (tokens[index].text.ends_with('=') && tokens[index].kind == source::TokenKind::Punctuation) ||
             (name == "return" && tokens[index + 1].isIdentifier() &&
              !tokens[index + 1].text.starts_with("EXIT_")) ||
             isOneOf(name, {"<<<", "typedef", "++"}))
      return false;
  }
  return true;
}

/// <mma.h> declares most of its types only from 8.0 on, and NVRTC complains of the default level.
bool needsAmpere(const Project &project) {
  return std::ranges::any_of(project.sources, [](const SourceFile &file) {
    return std::ranges::any_of(file.includes, [](const Include &include) {
      return !include.source && isOneOf(include.spelling, {"mma.h", "nvrtc.h"});
    });
  });
}

class TestFinder {
public:
  explicit TestFinder(const Project &project) : project_(project) {
    for (const SourceFile &file : project.sources)
      for (const source::Directive &directive : file.tokens->directives())
        if (const TokenRange words = directive.operands();
            directive.name == "define" && words.size() > 1 && words.size() < 12)
          macros_.emplace((*file.tokens)[words.first].text,
                          Macro{file.tokens.get(), {words.first + 1, words.end}});
  }

  std::vector<LevelTest> run() {
    for (source_ = 0; source_ < project_.sources.size(); ++source_) {
      const SourceFile &file = project_.sources[source_];
      if (isSupportHeader(file) || file.isWrittenInHip)
        continue;
      const source::TokenizedText &tokens = *file.tokens;
      for (std::size_t branch = 0; branch < tokens.branches().size(); ++branch)
        if (tokens.branches()[branch].previous < 0)
          readChain(tokens, static_cast<int>(branch));
      for (TokenIndex index = 0; index < tokens.size(); ++index)
        if (tokens[index] == "if" && tokens[index + 1] == "(" && tokens[index - 1] != "#")
          readHostTest(tokens, index);
    }
    return std::move(tests_);
  }

private:
  struct Macro {
    const source::TokenizedText *tokens;
    TokenRange body;
  };

  [[nodiscard]] source::Value valueAt(int level, const source::TokenizedText &tokens, TokenRange expression,
                                      int depth = 0) const {
    return source::evaluate(tokens, expression, [&](TokenRange operand) -> source::Value {
      const std::string_view name = tokens[operand.end - 1].text;
      if (tokens[operand.first] == "defined")
        return source::mentions(tokens, operand, {"__CUDA_ARCH__", "__CUDACC__"}) ? source::Value(1)
                                                                                  : std::nullopt;
      if (name.starts_with("__CUDA_ARCH_") || name == "major" || name == "minor")
        return name == "major" ? level / 10 : name == "minor" ? level % 10 : level * 10;
      const auto macro = macros_.find(name);
      return macros_.count(name) == 1 && depth < 4
                 ? valueAt(level, *macro->second.tokens, macro->second.body, depth + 1)
                 : std::nullopt;
    });
  }

  [[nodiscard]] bool namesLevel(const source::TokenizedText &tokens, TokenRange condition) const {
    return source::anyToken(tokens, condition, [&](const source::Token &token) {
      const auto macro = macros_.find(token.text);
      return token.text.starts_with("__CUDA_ARCH_") ||
             (macro != macros_.end() &&
              source::mentions(*macro->second.tokens, macro->second.body, {"__CUDA_ARCH__"}));
    });
  }

  void readChain(const source::TokenizedText &tokens, int first) {
    std::vector<const source::Directive *> heads;
    const auto &branches = tokens.branches();
    for (auto branch = branches.begin() + first; branch != branches.end();
         branch = std::ranges::find(branch, branches.end(), branch - branches.begin(),
                                    &source::Branch::previous)) {
      heads.push_back(&tokens.directives()[branch->directive]);
      if (heads.size() == 1 && !namesLevel(tokens, heads.front()->operands()))
        return;
    }
    std::vector<TokenRange> codes;
    for (const source::Directive *head : heads) {
      TokenRange &code = codes.emplace_back(head->tokens.end, head->tokens.end);
      while (code.end < tokens.size() && tokens[code.end].branch >= head->opens &&
             (head == heads.back() || code.end < heads[codes.size()]->tokens.first))
        ++code.end;
    }
    LevelTest test{.source = source_, .token = heads.front()->tokens.first};
    for (const int level : knownLevels) {
      // A condition that also needs something else is taken to get it.
      const auto taken = std::ranges::find_if(heads, [&](const source::Directive *head) {
        return head->name == "else" ||
               (head->name != "ifndef" &&
                (head->name == "ifdef" || valueAt(level, tokens, head->operands()) != 0));
      });
      test.ways[level] = static_cast<int>(taken - heads.begin());
    }
    codes.emplace_back();
    const TokenRange best = codes[test.ways[knownLevels.back()]];
    const TokenIndex after = tokens.directiveOf(codes.end()[-2].end) != nullptr
                                 ? tokens.directiveOf(codes.end()[-2].end)->tokens.end
                                 : 0;
    for (const auto &[level, way] : test.ways)
      if (const TokenRange code = codes[way]; way != test.ways[knownLevels.back()] && isStub(tokens, code) &&
                                              (code.size() > 0 || !isStub(tokens, best))) {
        test.dropsAt.insert(level);
        test.isWholeWork = test.isWholeWork || code.size() > 0;
      }
    const bool holdsKernel = source::mentions(tokens, best, {"__global__"});
    test.isWork = holdsKernel || test.isWholeWork || source::isInCodeBlock(tokens, after);
    test.isWholeWork = test.isWholeWork || holdsKernel || (test.isWork && tokens[after] == "}");
    tests_.push_back(std::move(test));
  }

  /// `if (properties.major < 8) { puts("skipped"); return 0; }`, and `if (major >= 8) { work<<<1, 1>>>(); }`
  void readHostTest(const source::TokenizedText &tokens, TokenIndex keyword) {
    const TokenRange condition{keyword + 2,
                               source::closingBracket(tokens, keyword + 1).value_or(keyword + 2)};
    if (!source::mentions(tokens, condition, {"major"}))
      return;
    TokenRange then{condition.end + 1, condition.end + 1};
    while (then.end < tokens.size() && !isOneOf(tokens[then.end].text, {";", "{"}))
      ++then.end;
    then.end = source::closingBracket(tokens, then.end).value_or(then.end) + 1;
    const bool ends = source::mentions(tokens, then, {"return", "exit", "abort", "throw", "continue"});
    const bool works =
        !ends && source::mentions(tokens, then, {"<<<"}) &&
        (tokens[then.end] != "else" ||
         isStub(tokens, {then.end, source::closingBracket(tokens, then.end + 1).value_or(then.end + 3)}));
    LevelTest test{.source = source_, .token = keyword, .isWork = true, .isWholeWork = true};
    const source::Value skips = ends ? 1 : 0;
    // On a device that is older than any of ours, it is the code that is old.
    for (const int level : knownLevels)
      if (valueAt(std::max(level, defaultLevel), tokens, condition) == skips &&
          valueAt(knownLevels.back(), tokens, condition) != skips)
        test.dropsAt.insert(level);
    if ((ends || works) && !test.dropsAt.empty())
      tests_.push_back(std::move(test));
  }

  const Project &project_;
  std::multimap<std::string_view, Macro> macros_;
  std::size_t source_ = 0;
  std::vector<LevelTest> tests_;
};

} // namespace

std::vector<LevelTest> findLevelTests(const Project &project) { return TestFinder(project).run(); }

std::vector<int> levelsToTry(const Project &project) {
  const auto drops = [&](int level, bool onlyWholeWork) {
    return std::ranges::count_if(project.levelTests, [&](const LevelTest &test) {
      return test.dropsAt.contains(level) && (test.isWholeWork || !onlyWholeWork);
    });
  };
  std::vector<int> wanted;
  for (const int asked : project.askedLevels | std::views::reverse)
    wanted.push_back(*std::prev(std::ranges::upper_bound(knownLevels, std::max(asked, knownLevels.front()))));
  const auto *const lowest = std::ranges::find(knownLevels, needsAmpere(project) ? 80 : defaultLevel);
  if (wanted.empty())
    wanted.push_back(*std::ranges::min_element(lowest, knownLevels.end(), {},
                                               [&](int level) { return drops(level, false); }));
  // Then those that a port can fall back on.
  for (const int level : {80, 75, defaultLevel})
    if (level < wanted.front() || level == defaultLevel)
      wanted.push_back(level);

  std::vector<int> levels;
  for (const int level : wanted) {
    const auto choosesSame = [&](int other) {
      return std::ranges::all_of(project.levelTests, [&](const LevelTest &test) {
        return test.ways.empty() || test.ways.at(level) == test.ways.at(other);
      });
    };
    if (std::ranges::none_of(levels, choosesSame) && drops(level, true) <= drops(wanted.front(), true))
      levels.push_back(level);
  }
  return levels;
}

} // namespace hipshift::project
