#include "lib/port/check/symbols.h"

#include "lib/source/tokens.h"
#include "lib/support/error.h"
#include "lib/support/text.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ELFObjectFile.h>

#include <cstdlib>
#include <memory>

namespace hipshift::port {

Symbols symbolsOf(const fs::path &file) {
  using llvm::object::SymbolRef;
  auto binary = llvm::object::ObjectFile::createObjectFile(file.native());
  if (!binary)
    throw inconclusive("cannot read {}: {}", file.string(), llvm::toString(binary.takeError()));
  const auto *elf = llvm::dyn_cast<llvm::object::ELFObjectFileBase>(binary->getBinary());
  if (elf == nullptr)
    throw inconclusive("{} is not an ELF file", file.string());
  Symbols symbols;
  for (const SymbolRef symbol :
       elf->isRelocatableObject() ? elf->symbols() : elf->getDynamicSymbolIterators()) {
    const std::uint32_t flags = llvm::cantFail(symbol.getFlags());
    const std::string name = llvm::cantFail(symbol.getName()).str();
    if ((flags & SymbolRef::SF_Global) == 0)
      continue;
    if ((flags & SymbolRef::SF_Undefined) == 0)
      symbols.defined.insert(name);
    else if ((flags & SymbolRef::SF_Weak) == 0)
      symbols.needed.insert(name);
  }
  return symbols;
}

SymbolName nameOfSymbol(const std::string &symbol) {
  // A launch calls a stub beside the kernel.
  SymbolName name{.written = replaceAll(llvm::demangle(symbol), "__device_stub__", ""),
                  .outermostScope = {},
                  .identifier = {}};
  std::string qualified = name.written;
  if (llvm::ItaniumPartialDemangler demangler;
      !demangler.partialDemangle(symbol.c_str()) && demangler.isFunction()) {
    const std::unique_ptr<char, void (*)(void *)> text(demangler.getFunctionName(nullptr, nullptr),
                                                       std::free);
    qualified = replaceAll(text.get(), "__device_stub__", "");
  }
  const source::TokenizedText tokens(qualified);
  int depth = 0;
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    const std::string_view text = tokens[index].text;
    depth += static_cast<int>(std::ranges::count(text, '<') + std::ranges::count(text, '[') -
                              std::ranges::count(text, '>') - std::ranges::count(text, ']'));
    if (depth > 0 || !tokens[index].isIdentifier())
      continue;
    if (name.outermostScope.empty())
      name.outermostScope = name.identifier;
    name.identifier = text;
  }
  return name;
}

} // namespace hipshift::port
