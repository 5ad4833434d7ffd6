#include "verify/build/carried_libraries.h"

#include "lib/rules/build_rules.h"
#include "lib/support/error.h"
#include "lib/support/process.h"
#include "lib/support/text.h"

#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>

namespace hipshift::build {
namespace {

bool comesWithMachine(std::string_view library) {
  const std::string_view name = library.substr(0, library.find(".so"));
  return isOneOf(name, {"libc", "libm", "libdl", "librt", "libpthread", "libutil", "libresolv", "libcuda",
                        "libnvidia-ml"}) ||
         isOneOf(name, {"librocblas", "librocfft", "librocrand", "librocsolver", "librocsparse",
                        "libamd_comgr", "libhsa-runtime64"}) ||
         std::ranges::any_of(rules::buildRules().libraries,
                             [&](const rules::GpuLibrary &gpu) { return name == "lib" + gpu.hip; });
}

/// Where the loader finds each library, also those that only other libraries need.
std::map<std::string, fs::path> loadedLibraries(const fs::path &program) {
  constexpr std::string_view arrow = " => /";
  std::map<std::string, fs::path> files;
  const ProcessResult listing = runProcess({.arguments = {"ldd", program}});
  for (const std::string_view line : splitLines(listing.out))
    if (const std::size_t split = line.find(arrow);
        split != std::string_view::npos && !trim(line).starts_with('/')) {
      const std::size_t start = split + arrow.size() - 1;
      files.emplace(trim(line.substr(0, split)), line.substr(start, line.rfind(" (") - start));
    }
  return files;
}

std::vector<std::string> neededBy(const fs::path &file) {
  const auto checked = [&](auto value) {
    if (!value)
      throw inconclusive("cannot read {}: {}", file.string(), llvm::toString(value.takeError()));
    return std::move(*value);
  };
  const auto bytes =
      checked(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(file.string(), false, false)));
  const auto elf = checked(llvm::object::ELF64LEFile::create(bytes->getBuffer()));
  const auto entries = checked(elf.dynamicEntries());
  const char *strings = nullptr;
  for (const auto &entry : entries)
    if (entry.getTag() == llvm::ELF::DT_STRTAB)
      strings = reinterpret_cast<const char *>(checked(elf.toMappedAddr(entry.getPtr())));
  std::vector<std::string> names;
  for (const auto &entry : entries)
    if (entry.getTag() == llvm::ELF::DT_NEEDED && strings != nullptr)
      names.emplace_back(strings + entry.getVal());
  return names;
}

} // namespace

std::map<std::string, fs::path> librariesToCarry(const fs::path &program) {
  const std::map<std::string, fs::path> loaded = loadedLibraries(program);
  std::map<std::string, fs::path> carried;
  for (std::vector<fs::path> pending = {program}; !pending.empty();) {
    const std::vector<std::string> names = neededBy(pending.back());
    pending.pop_back();
    for (const std::string &name : names)
      if (!comesWithMachine(name) && loaded.contains(name) && carried.emplace(name, loaded.at(name)).second)
        pending.push_back(loaded.at(name));
  }
  return carried;
}

} // namespace hipshift::build
