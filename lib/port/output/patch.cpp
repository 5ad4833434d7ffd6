#include "lib/port/output/patch.h"

#include "lib/source/compare_lines.h"
#include "lib/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace hipshift::port {
namespace {

constexpr std::size_t contextLines = 3;

/// Lines are counted from 1, and an empty range is named by the line before it.
std::string formatRange(std::size_t linesBefore, std::size_t count) {
  return fmt::format("{},{}", linesBefore + (count == 0 ? 0 : 1), count);
}

std::string formatHunks(const std::vector<source::ComparedLine> &lines) {
  std::vector<bool> isShown(lines.size());
  for (std::size_t index = 0; index < lines.size(); ++index)
    if (lines[index].mark != ' ')
      for (std::size_t near = index - std::min(index, contextLines);
           near < std::min(index + contextLines + 1, lines.size()); ++near)
        isShown[near] = true;

  std::string hunks;
  std::size_t oldLines = 0;
  std::size_t newLines = 0;
  for (std::size_t index = 0; index < lines.size();) {
    const bool isHunk = isShown[index];
    const std::size_t oldStart = oldLines;
    const std::size_t newStart = newLines;
    std::string body;
    for (; index < lines.size() && isShown[index] == isHunk; ++index) {
      const auto [mark, text] = lines[index];
      oldLines += mark == '+' ? 0 : 1;
      newLines += mark == '-' ? 0 : 1;
      if (isHunk)
        body.append(1, mark).append(text).append(text.ends_with('\n') ? ""
                                                                      : "\n\\ No newline at end of file\n");
    }
    if (isHunk)
      hunks += fmt::format("@@ -{} +{} @@\n{}", formatRange(oldStart, oldLines - oldStart),
                           formatRange(newStart, newLines - newStart), body);
  }
  return hunks;
}

/// Git's form: a name with anything but plain ASCII is a C string.
std::string quotedName(const std::string &name) {
  std::string escaped;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\')
      escaped += {'\\', letter};
    else if (byte < ' ' || byte > '~')
      escaped += fmt::format("\\{:03o}", byte);
    else
      escaped += letter;
  }
  return escaped == name ? name : '"' + escaped + '"';
}

std::string formatChange(const Change &change, const std::string &name) {
  const std::string oldName = quotedName("a/" + name);
  const std::string newName = quotedName("b/" + name);
  std::string text = fmt::format("diff --git {} {}\n", oldName, newName);
  if (!change.before)
    text += fmt::format("new file mode {}\n", change.isExecutable ? "100755" : "100644");
  const std::string before = change.before.value_or("");
  const std::string hunks = formatHunks(source::compareLines(before, change.after));
  if (hunks.empty())
    return text;
  // A tab marks the end of a name that has spaces.
  const char *end = contains(name, " ") ? "\t" : "";
  return text +
         fmt::format("--- {}\n+++ {}\n{}", change.before ? oldName + end : "/dev/null", newName + end, hunks);
}

} // namespace

fs::path patchBase(const fs::path &root) {
  std::error_code unreadable;
  for (fs::path folder = root; folder.has_relative_path(); folder = folder.parent_path())
    if (fs::exists(folder / ".git", unreadable))
      return folder;
  return root;
}

std::string formatPatch(const std::vector<Change> &changes, const fs::path &prefix) {
  std::string patch;
  for (const Change &change : changes)
    patch += formatChange(change, (prefix / change.relative).lexically_normal());
  return patch;
}

} // namespace hipshift::port
