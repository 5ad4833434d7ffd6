#include "lib/port/keep/build_sides.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/buildfile/read/cmake/syntax.h"
#include "lib/project/kept_tree.h"
#include "lib/project/units.h"
#include "lib/source/amd_sides.h"
#include "lib/support/byte_order_mark.h"
#include "lib/support/line_diff.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::port {
namespace {

/// A file's statements and comments, each as whole lines. A switch can stand between any two.
struct Pieces {
  enum class Role { Plain, Comment, Opens, Divides, Closes };

  std::vector<std::string_view> texts;
  std::vector<Role> roles;

  /// Those from `first` up to `end`, as they stand in the file.
  [[nodiscard]] std::string_view span(std::size_t first, std::size_t end) const {
    return first == end ? std::string_view() : std::string_view(texts[first].begin(), texts[end - 1].end());
  }
};
using Role = Pieces::Role;

std::size_t afterLine(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size() - 1) + 1;
}

Pieces piecesOfMakefile(std::string_view text) {
  const auto firstWord = [&](std::size_t offset) {
    std::string_view line = trim(text.substr(offset, afterLine(text, offset) - offset));
    for (const std::string_view modifier : {"export ", "override "})
      line.remove_prefix(line.starts_with(modifier) ? modifier.size() : 0);
    return line.substr(0, line.find_first_of(" \t("));
  };
  Pieces pieces;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    int definitions = 0;
    do {
      definitions += firstWord(end) == "define" ? 1 : 0;
      definitions -= firstWord(end) == "endef" ? 1 : 0;
      end = afterLine(text, end);
    } while (end < text.size() && (definitions > 0 || text.substr(0, end).ends_with("\\\n") ||
                                   text.substr(0, end).ends_with("\\\r\n")));
    const std::string_view word = firstWord(begin);
    pieces.texts.push_back(text.substr(begin, end - begin));
    pieces.roles.push_back(word.empty() || word.starts_with('#')                 ? Role::Comment
                           : isOneOf(word, {"ifeq", "ifneq", "ifdef", "ifndef"}) ? Role::Opens
                           : word == "else"                                      ? Role::Divides
                           : word == "endif"                                     ? Role::Closes
                                                                                 : Role::Plain);
  }
  return pieces;
}

Role roleOfCommand(std::string_view name) {
  const auto opensBlock = [](std::string_view word) {
    return isOneOf(word, {"if", "foreach", "while", "function", "macro", "block"});
  };
  if (opensBlock(name))
    return Role::Opens;
  if (name.starts_with("end") && opensBlock(name.substr(3)))
    return Role::Closes;
  return isOneOf(name, {"else", "elseif"}) ? Role::Divides : Role::Plain;
}

/// What lies between two commands is one piece, since a comment may have several lines.
Pieces piecesOfCMake(std::string_view text) {
  Pieces pieces;
  std::size_t taken = 0;
  const auto take = [&](std::size_t end, Role role) {
    if (end <= taken)
      return;
    pieces.texts.push_back(text.substr(taken, end - taken));
    pieces.roles.push_back(role);
    taken = end;
  };
  for (const buildfile::cmake::Invocation &command : buildfile::cmake::parse(text).commands) {
    take(text.substr(0, command.whole.begin).rfind('\n') + 1, Role::Comment);
    take(afterLine(text, command.whole.end()), roleOfCommand(command.name));
  }
  take(text.size(), Role::Comment);
  return pieces;
}

/// Whether some pieces belong to a block that opens before them, or to one that closes after them.
struct Overhang {
  bool before = false;
  bool after = false;

  void add(const Pieces &pieces, std::size_t first, std::size_t end) {
    int depth = 0;
    for (std::size_t index = first; index < end; ++index) {
      const Role role = pieces.roles[index];
      before = before || (depth == 0 && (role == Role::Divides || role == Role::Closes));
      depth += role == Role::Opens ? 1 : role == Role::Closes && depth > 0 ? -1 : 0;
    }
    after = after || depth > 0;
  }
};

/// The pieces that both sides share, such that what lies between two of them holds only whole blocks. The
/// last is the pair of the ends.
std::vector<LineMatch> sharedPieces(const Pieces &original, const Pieces &ported) {
  std::vector<LineMatch> matches = matchLines(original.texts, ported.texts);
  matches.emplace_back(original.texts.size(), ported.texts.size());
  std::vector<LineMatch> shared;
  for (const LineMatch &match : matches) {
    Overhang overhang;
    while (true) {
      overhang = {};
      overhang.add(original, shared.empty() ? 0 : shared.back().first + 1, match.first);
      overhang.add(ported, shared.empty() ? 0 : shared.back().second + 1, match.second);
      if (!overhang.before || shared.empty())
        break;
      shared.pop_back();
    }
    if (!overhang.after || &match == &matches.back())
      shared.push_back(match);
  }
  return shared;
}

/// Puts the generated headers on the include path. With Make it does so through the environment, which
/// reaches every command whatever variables the project uses.
std::string includePathLines(const fs::path &relative) {
  const std::string folder = (fs::path("/") / project::supportFolder / project::forwardingFolder)
                                 .lexically_relative("/" / relative.parent_path());
  if (buildfile::isCMakeFile(relative))
    return fmt::format("include_directories(BEFORE \"${{CMAKE_CURRENT_LIST_DIR}}/{}\")\n"
                       "add_compile_options(\"$<$<COMPILE_LANGUAGE:HIP>:SHELL:-include {}>\")\n",
                       folder, project::preludeHeader);
  return fmt::format("HIPSHIFT_INCLUDE := $(abspath $(dir $(lastword $(MAKEFILE_LIST))){})\n"
                     "export CPATH := $(HIPSHIFT_INCLUDE)$(if $(CPATH),:$(CPATH))\n"
                     "export HIPCC_COMPILE_FLAGS_APPEND += -I'$(HIPSHIFT_INCLUDE)' -include {}\n",
                     folder, project::preludeHeader);
}

} // namespace

std::string withHipSwitch(const fs::path &relative, std::string_view original, std::string_view ported) {
  const bool isCMake = buildfile::isCMakeFile(relative);
  const source::SwitchSyntax &syntax = buildfile::switchSyntaxOf(relative);
  const auto piecesOf = isCMake ? piecesOfCMake : piecesOfMakefile;
  const std::string_view lineEnd = contains(original, "\r\n") ? "\r\n" : "\n";
  std::string text(original.starts_with(byteOrderMark) ? byteOrderMark : "");
  original.remove_prefix(text.size());
  std::string amd(ported.substr(text.size()));
  const bool addsIncludePath = !isCMake || contains(amd, "hipshift_use_hip(");
  const std::vector<source::Edit> changedByHand = source::AmdSides::of(original, syntax).changedByHand;
  // A build that has this switch already knows what to do with it.
  if (contains(source::blankedOut(std::string(original), changedByHand), "USE_HIP"))
    amd = original;
  if (addsIncludePath) {
    const Pieces pieces = piecesOf(amd);
    const auto comments = std::ranges::find_if(pieces.roles, [](Role role) { return role != Role::Comment; });
    amd.insert(pieces.span(0, comments - pieces.roles.begin()).size(),
               replaceAll(includePathLines(relative), "\n", lineEnd));
  }

  const Pieces before = piecesOf(original);
  const Pieces after = piecesOf(amd);
  LineMatch next{0, 0};
  for (const LineMatch &match : sharedPieces(before, after)) {
    const std::string_view nvidiaSide = before.span(next.first, match.first);
    const std::string_view amdSide = after.span(next.second, match.second);
    const std::size_t offset = before.span(0, next.first).size();
    const bool isUsers = std::ranges::any_of(
        changedByHand, [&](const source::Edit &own) { return own.begin <= offset && offset < own.end; });
    if (isUsers || trim(nvidiaSide) == trim(amdSide))
      text += nvidiaSide;
    else
      text.append(offset == 0 || original[offset - 1] == '\n' ? "" : lineEnd)
          .append(source::bothSides(syntax, amdSide, nvidiaSide, lineEnd));
    next = {match.first + 1, match.second + 1};
    if (match.first < before.texts.size())
      text += before.texts[match.first];
  }
  return text;
}

} // namespace hipshift::port
