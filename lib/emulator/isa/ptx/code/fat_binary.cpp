#include "lib/emulator/isa/ptx/code/fat_binary.h"

#include "lib/emulator/stop.h"

#include <llvm/Object/ELFObjectFile.h>

#include <cstring>

namespace hipshift::emulator::nvidia {
namespace {

struct Container {
  static constexpr std::uint32_t ownMagic = 0xBA55ED50;
  std::uint32_t magic;
  std::uint16_t version;
  std::uint16_t headerBytes;
  std::uint64_t bytes;
};

struct Wrapper {
  std::uint32_t magic;
  /// 2 if the device code was linked across units.
  std::uint32_t version;
  const Container *container;
  /// In that case the units' own, which alone have PTX. The list ends in null.
  const Container *const *beforeLinking;
};

struct Entry {
  enum Kind : std::uint16_t { None, Ptx, MachineCode } kind;
  std::uint16_t version;
  std::uint32_t headerBytes;
  std::uint64_t bytes;
  /// 0 unless it is compressed.
  std::uint32_t compressedBytes;
};

/// The first entry of this kind that is not compressed; empty if there is none.
std::string_view findEntry(const Container &container, Entry::Kind kind) {
  const char *start = reinterpret_cast<const char *>(&container) + container.headerBytes;
  for (const char *at = start; at < start + container.bytes;) {
    Entry entry{};
    std::memcpy(&entry, at, sizeof entry);
    if (entry.kind == kind && entry.compressedBytes == 0)
      return {at + entry.headerBytes, entry.bytes};
    at += entry.headerBytes + entry.bytes;
  }
  return {};
}

/// One entry of the section .nv.info. Only one of the long format has a payload.
struct Attribute {
  static constexpr std::uint8_t longFormat = 4;
  static constexpr std::uint8_t registerCount = 0x2F;
  std::uint8_t format;
  std::uint8_t kind;
  std::uint16_t payloadBytes;
  std::uint32_t symbol;
  std::uint32_t value;
};

llvm::Error readRegisters(std::string_view machineCode, FatBinary &binary) {
  auto file = llvm::object::ELF64LEObjectFile::create({machineCode, "machine code"});
  if (!file)
    return file.takeError();
  std::vector<llvm::StringRef> names = {""};
  for (const llvm::object::SymbolRef &symbol : file->symbols())
    names.push_back(llvm::expectedToOptional(symbol.getName()).value_or(""));
  for (const llvm::object::SectionRef &section : file->sections()) {
    if (llvm::expectedToOptional(section.getName()) != ".nv.info")
      continue;
    for (llvm::StringRef rest = llvm::expectedToOptional(section.getContents()).value_or("");
         rest.size() >= sizeof(Attribute);) {
      Attribute attribute{};
      std::memcpy(&attribute, rest.data(), sizeof attribute);
      if (attribute.kind == Attribute::registerCount && attribute.symbol < names.size())
        binary.registers[names[attribute.symbol].str()] = attribute.value;
      rest = rest.substr(offsetof(Attribute, symbol) +
                         (attribute.format == Attribute::longFormat ? attribute.payloadBytes : 0));
    }
  }
  return llvm::Error::success();
}

} // namespace

FatBinary readFatBinary(const void *wrapper) {
  const auto &given = *static_cast<const Wrapper *>(wrapper);
  FatBinary binary;
  const auto addUnit = [&](const Container &container) {
    // The text is padded with NULs.
    if (const std::string_view text = findEntry(container, Entry::Ptx); !text.empty())
      binary.units.push_back(text.substr(0, text.find('\0')));
  };
  addUnit(*given.container);
  if (given.version == 2)
    for (const Container *const *unit = given.beforeLinking; *unit != nullptr; ++unit)
      addUnit(**unit);
  if (binary.units.empty())
    stopAtUnsupported("NVIDIA's machine code, or compressed PTX: the program and its libraries must be built "
                      "with `hipshift run --on cuda-emu`, which keeps their PTX");
  // A program runs without machine code too.
  llvm::consumeError(readRegisters(findEntry(*given.container, Entry::MachineCode), binary));
  return binary;
}

std::string_view imageAt(const char *start) {
  if (std::strncmp(start, llvm::ELF::ElfMagic, sizeof(std::uint32_t)) == 0)
    stopAtUnsupported("a cubin, which has only NVIDIA's machine code");
  if (std::strncmp(start, reinterpret_cast<const char *>(&Container::ownMagic), sizeof Container::ownMagic) !=
      0)
    return std::strstr(start, ".version") != nullptr ? start : "";
  Container container{};
  std::memcpy(&container, start, sizeof container);
  return {start, container.headerBytes + container.bytes};
}

FatBinary readImage(std::string_view image) {
  const Wrapper wrapper{0, 1, reinterpret_cast<const Container *>(image.data()), nullptr};
  return wrapper.container->magic == Container::ownMagic ? readFatBinary(&wrapper) : FatBinary{{image}, {}};
}

} // namespace hipshift::emulator::nvidia
