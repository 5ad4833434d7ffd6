#include "lib/emulator/isa/amdgpu/code_object.h"

#include "lib/emulator/stop.h"
#include "lib/support/text.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/BinaryFormat/MsgPackDocument.h>
#include <llvm/Object/ELF.h>
#include <llvm/Object/OffloadBundle.h>

#include <cstring>
#include <limits>

namespace hipshift::emulator {
namespace {

using Elf = llvm::object::ELF64LEFile;

template <class T> T orStop(llvm::Expected<T> value) {
  if (!value)
    stopAtUnsupported("this executable's code object: " + llvm::toString(value.takeError()));
  return std::move(*value);
}

std::optional<llvm::StringRef> findEntry(const char *start, std::string_view architecture) {
  if (llvm::identify_magic({start, sizeof(std::uint32_t)}) == llvm::file_magic::offload_bundle_compressed)
    stopAtUnsupported("compressed offload bundles");
  // A program hands over no size. The reader takes only the table of entries, which says where it ends.
  constexpr std::size_t unknownSize = std::numeric_limits<std::uint32_t>::max();
  const auto bundle =
      orStop(llvm::object::OffloadBundleFatBin::create({{start, unknownSize}, "bundle"}, 0, "bundle"));
  for (const llvm::object::OffloadBundleEntry &entry : bundle->getEntries())
    if (split(entry.ID, ':').front().ends_with("-" + std::string(architecture)))
      return llvm::StringRef(start + entry.Offset, entry.Size);
  return std::nullopt;
}

void readMetadata(llvm::StringRef note, CodeObject &object) {
  llvm::msgpack::Document document;
  if (!document.readFromBlob(note, false))
    stopAtUnsupported("this code object's metadata");
  for (llvm::msgpack::DocNode &node : document.getRoot().getMap()["amdhsa.kernels"].getArray(true)) {
    llvm::msgpack::MapDocNode &fields = node.getMap();
    KernelMetadata &kernel = object.kernels[fields[".name"].getString().str()];
    kernel.staticSharedBytes = fields[".group_segment_fixed_size"].getUInt();
    kernel.privateBytes = fields[".private_segment_fixed_size"].getUInt();
    kernel.mostThreads = fields[".max_flat_workgroup_size"].getUInt();
    kernel.vectorRegisters = fields[".vgpr_count"].getUInt();
    for (llvm::msgpack::DocNode &entry : fields[".args"].getArray(true)) {
      llvm::msgpack::MapDocNode &argument = entry.getMap();
      const llvm::StringRef kind = argument[".value_kind"].getString();
      kernel.usesHostcalls = kernel.usesHostcalls || kind == "hidden_hostcall_buffer";
      if (!kind.starts_with("hidden_"))
        kernel.arguments.push_back({.offset = static_cast<std::uint32_t>(argument[".offset"].getUInt()),
                                    .size = static_cast<std::uint32_t>(argument[".size"].getUInt())});
    }
  }
}

} // namespace

std::string_view codeObjectIn(const char *image, std::string_view architecture) {
  const std::string_view start(image, ::strnlen(image, sizeof(std::uint32_t)));
  if (start == "__CL" || start == "CCOB")
    return findEntry(image, architecture).value_or("");
  if (start != llvm::ELF::ElfMagic)
    return {};
  llvm::ELF::Elf64_Ehdr header{};
  std::memcpy(&header, image, sizeof header);
  // The linker puts the table of sections last.
  return {image, header.e_machine == llvm::ELF::EM_AMDGPU
                     ? header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize
                     : 0};
}

CodeObject readCodeObject(std::string_view bytes) {
  CodeObject object;
  const Elf elf = orStop(Elf::create(bytes));
  const Elf::Elf_Shdr_Range sections = orStop(elf.sections());
  for (const Elf::Elf_Shdr &section : sections) {
    if (orStop(elf.getSectionName(section)) == ".llvmbc") {
      const llvm::ArrayRef<std::uint8_t> bytes = orStop(elf.getSectionContents(section));
      object.bitcode = {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
    } else if (section.sh_type == llvm::ELF::SHT_NOTE) {
      llvm::Error failure = llvm::Error::success();
      for (const Elf::Elf_Note &note : elf.notes(section, failure))
        if (note.getType() == llvm::ELF::NT_AMDGPU_METADATA)
          readMetadata(note.getDescAsStringRef(section.sh_addralign), object);
      llvm::consumeError(std::move(failure));
    }
  }
  if (object.bitcode.empty())
    stopAtUnsupported(
        "AMD machine code: the program must be built with `hipshift run --on hip-emu`, which keeps its IR");
  return object;
}

} // namespace hipshift::emulator
