#include "lib/emulator/isa/ptx/code/source_lines.h"

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/support/files.h"

namespace hipshift::emulator::nvidia {
namespace {

/// nvcc names files by where they were built. The program runs in a copy of that folder, which shows the
/// names that the user knows.
fs::path withinWorkingFolder(const fs::path &file) {
  std::vector<fs::path> parts(file.begin(), file.end());
  for (std::size_t first = 1; first < parts.size() && !isToolchainHeader(file.native()); ++first) {
    fs::path ending;
    for (std::size_t index = first; index < parts.size(); ++index)
      ending /= parts[index];
    if (std::error_code unreadable; fs::exists(ending, unreadable))
      return ending;
  }
  return file;
}

} // namespace

llvm::DIScope *SourceLines::scopeOf(const Unit &unit, std::uint64_t file) {
  llvm::DIScope *&scope = scopes_[{&unit, file}];
  if (scope == nullptr) {
    const fs::path name = unit.syntax.files.contains(file) ? unit.syntax.files.at(file) : "";
    llvm::DIFile *source =
        llvm::DIFile::get(context_, withinWorkingFolder(name.lexically_normal()).string(), "");
    scope = llvm::DISubprogram::getDistinct(context_, source, "", "", source, 0, nullptr, 0, nullptr, 0, 0,
                                            llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition,
                                            nullptr);
  }
  return scope;
}

llvm::DILocation *SourceLines::locate(const Unit &unit, const ptx::SourceLine &line) {
  llvm::DILocation *caller = line.inlinedAt ? latest_[{&unit, *line.inlinedAt}] : nullptr;
  return latest_[{&unit, line.position}] = llvm::DILocation::get(context_, line.position.line, 0,
                                                                 scopeOf(unit, line.position.file), caller);
}

} // namespace hipshift::emulator::nvidia
