#include "lib/types/signatures.h"

#include "lib/support/text.h"

#include <cstdlib>
#include <memory>

#include <cxxabi.h>

namespace hipshift::types {
namespace {

constexpr std::string_view libraryMark = " [library]";

/// Where the parameters' bracket opens; the end if there is none.
std::size_t parametersStart(std::string_view signature) {
  if (!signature.ends_with(')'))
    return signature.size();
  int depth = 0;
  for (std::size_t at = signature.size(); at-- > 0;) {
    depth += (signature[at] == ')') - (signature[at] == '(');
    if (depth == 0)
      return at;
  }
  return signature.size();
}

} // namespace

std::string demangled(std::string_view symbol) {
  if (symbol.starts_with("__nv_static_") && contains(symbol, "__Z"))
    symbol.remove_prefix(symbol.find("__Z") + 1);
  std::string plain(symbol.substr(0, symbol.find('.')));
  if (!plain.starts_with("_Z"))
    return plain;
  const std::unique_ptr<char, void (*)(void *)> text(
      abi::__cxa_demangle(plain.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : plain;
}

std::string_view kernelName(std::string_view signature) {
  constexpr std::string_view result = "void ";
  const std::string_view name = signature.substr(0, parametersStart(signature));
  return name.substr(name.starts_with(result) ? result.size() : 0);
}

std::vector<std::string_view> parameterTypes(std::string_view signature) {
  std::vector<std::string_view> types;
  std::size_t start = parametersStart(signature) + 1;
  int depth = 0;
  for (std::size_t at = start; at < signature.size(); ++at) {
    const char letter = signature[at];
    if (depth == 0 && (letter == ',' || letter == ')') && at > start) {
      types.push_back(trim(signature.substr(start, at - start)));
      start = at + 1;
    }
    depth += (letter == '(' || letter == '<') - (letter == ')' || letter == '>');
  }
  return types;
}

std::string libraryCallSignature(std::string_view function, const std::vector<std::string> &arrays) {
  return std::string(function) + std::string(libraryMark) + "(" + join(arrays, ", ") + ")";
}

bool isLibraryCall(std::string_view signature) {
  const std::string_view name = kernelName(signature);
  return name.ends_with(libraryMark) || name.starts_with("hipshift::library::");
}

bool isLibraryKernel(std::string_view signature) {
  const std::string_view name = kernelName(signature);
  return isOneOf(name.substr(0, name.find("::")),
                 {"thrust", "cub", "hipcub", "rocprim", "at", "at_cuda_detail", "c10"}) &&
         contains(name, "::");
}

} // namespace hipshift::types
