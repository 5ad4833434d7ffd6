#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace hipshift::rules {

using NameSet = std::set<std::string, std::less<>>;
/// For each function, the place of one of its arguments, from 0.
using ArgumentPlaces = std::map<std::string, std::size_t, std::less<>>;

struct NamespaceLibrary {
  std::string name;
  std::string library;
  std::string headerPrefix;
  std::string usualHeader;
};

struct ArrayCopies {
  std::string resolver;
  std::string support;
  ArgumentPlaces arguments;
};

/// rules/cuda_facts.toml, which explains each.
struct CudaFacts {
  NameSet removedMembers;
  NameSet strictDiagnostics;
  NameSet sharedBuiltIns;
  NameSet libraryFiles;
  NameSet runtimeCompiledHeaders;
  NameSet arrayTypes;
  std::vector<NamespaceLibrary> namespaces{};
  std::map<std::string, NameSet, std::less<>> impliedHeaders{};
  std::map<std::string, NameSet, std::less<>> absentHardware{};
  ArgumentPlaces symbolArguments;
  std::vector<ArrayCopies> arrayCopies{};
};

const CudaFacts &cudaFacts();

} // namespace hipshift::rules
