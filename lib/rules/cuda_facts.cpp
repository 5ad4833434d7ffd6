#include "lib/rules/cuda_facts.h"

#include "lib/formats/toml_file.h"
#include "lib/rules/rules.h"

namespace hipshift::rules {
namespace {

ArgumentPlaces placesIn(const toml::table &table) {
  ArgumentPlaces places;
  for (const auto &[function, place] : table)
    places.emplace(function.str(), place.value<std::size_t>().value());
  return places;
}

NameSet namesIn(const toml::array &list) {
  NameSet names;
  for (const toml::node &name : list)
    names.insert(name.value<std::string>().value());
  return names;
}

CudaFacts readCudaFacts(const fs::path &file) {
  const toml::table document = formats::readVersionedToml(file, 1);
  const auto listAt = [&](std::string_view key) -> const toml::array & {
    const toml::array *list = document[key].as_array();
    return list != nullptr ? *list : throw badInput("{} lacks the list {}", file.string(), key);
  };
  const auto tableAt = [&](const toml::node &parent, std::string_view key) -> const toml::table & {
    const toml::table *table = parent.at_path(key).as_table();
    return table != nullptr ? *table : throw badInput("{} lacks a table {}", file.string(), key);
  };
  const auto placesAt = [&](const toml::node &parent, std::string_view key) {
    return placesIn(tableAt(parent, key));
  };
  const auto textAt = [](const toml::node &parent, std::string_view key) {
    return parent.at_path(key).value<std::string>().value();
  };
  const auto namesAt = [&](std::string_view key) { return namesIn(listAt(key)); };
  CudaFacts facts{.removedMembers = namesAt("removed_members"),
                  .strictDiagnostics = namesAt("strict_diagnostics"),
                  .sharedBuiltIns = namesAt("shared_built_ins"),
                  .libraryFiles = namesAt("library_files"),
                  .runtimeCompiledHeaders = namesAt("runtime_compiled_headers"),
                  .arrayTypes = namesAt("array_types"),
                  .symbolArguments = placesAt(document, "symbol_arguments")};
  for (const toml::node &entry : listAt("namespaces"))
    facts.namespaces.push_back({textAt(entry, "name"), textAt(entry, "library"), textAt(entry, "headers"),
                                textAt(entry, "usual_header")});
  for (const toml::node &entry : listAt("array_copies"))
    facts.arrayCopies.push_back(
        {textAt(entry, "resolver"), textAt(entry, "support"), placesAt(entry, "arguments")});
  for (const auto &[header, names] : tableAt(document, "implied_headers"))
    facts.impliedHeaders.emplace(header.str(), namesIn(names.ref<toml::array>()));
  for (const auto &[advice, words] : tableAt(document, "absent_hardware"))
    facts.absentHardware.emplace(advice.str(), namesIn(words.ref<toml::array>()));
  return facts;
}

} // namespace

const CudaFacts &cudaFacts() {
  static const CudaFacts facts = readCudaFacts(rulesFolder() / "cuda_facts.toml");
  return facts;
}

} // namespace hipshift::rules
