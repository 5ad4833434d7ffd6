#include "lib/types/source_types_json.h"

#include <nlohmann/json.hpp>

namespace hipshift::types {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Layout &layout) {
  Json members = Json::array();
  for (const Member &member : layout.members)
    members.push_back({{"name", member.name},
                       {"type", scalarNames.at(static_cast<std::size_t>(member.scalar))},
                       {"offset", member.offset},
                       {"count", member.count}});
  return {{"name", layout.name}, {"bytes", layout.bytes}, {"members", members}};
}

Layout layoutOf(const Json &json) {
  Layout layout{.name = json.at("name"), .bytes = json.at("bytes")};
  for (const Json &entry : json.at("members")) {
    const Member member{.name = entry.at("name"),
                        .scalar = scalarNamed(entry.at("type").get<std::string>()).value(),
                        .offset = entry.at("offset"),
                        .count = entry.at("count")};
    if (member.count == 0 || member.offset > layout.bytes ||
        member.count > (layout.bytes - member.offset) / sizeOf(member.scalar))
      throw std::invalid_argument("a member lies outside its structure");
    layout.members.push_back(member);
  }
  return layout;
}

} // namespace

Json jsonOf(const SourceTypes &types) {
  Json json = {{"kernels", Json::array()}, {"variables", Json::array()}};
  for (const auto &[signature, parameters] : types.kernels) {
    Json pointers = Json::array();
    for (const PointerParameter &pointer : parameters)
      pointers.push_back({{"parameter", pointer.parameter},
                          {"offset", pointer.offset},
                          {"names", pointer.names},
                          {"const", pointer.isConst},
                          {"clock", pointer.holdsClock},
                          {"element", jsonOf(pointer.element)}});
    json["kernels"].push_back({{"signature", signature}, {"pointers", pointers}});
  }
  for (const auto &[name, element] : types.variables)
    json["variables"].push_back({{"name", name}, {"element", jsonOf(element)}});
  for (const Layout &element : types.vectorElements)
    json["vector_elements"].push_back(jsonOf(element));
  for (const DeviceFunction &function : types.functions)
    json["functions"].push_back(
        {{"file", function.file}, {"first_line", function.firstLine}, {"last_line", function.lastLine}});
  json["kernels_print"] = types.kernelsPrint;
  json["kernels_read_clock"] = types.kernelsReadClock;
  return json;
}

SourceTypes typesOf(const Json &json) {
  SourceTypes types;
  for (const Json &kernel : json.at("kernels")) {
    std::vector<PointerParameter> &pointers = types.kernels[kernel.at("signature")];
    for (const Json &pointer : kernel.at("pointers"))
      pointers.push_back({.parameter = pointer.at("parameter"),
                          .offset = pointer.at("offset"),
                          .names = pointer.at("names"),
                          .element = layoutOf(pointer.at("element")),
                          .isConst = pointer.at("const"),
                          .holdsClock = pointer.at("clock")});
  }
  for (const Json &variable : json.at("variables"))
    types.variables[variable.at("name")] = layoutOf(variable.at("element"));
  for (const Json &element : json.value("vector_elements", Json::array()))
    if (types.vectorElements.emplace_back(layoutOf(element)).bytes == 0)
      throw std::invalid_argument("a vector's element has no size");
  for (const Json &function : json.value("functions", Json::array()))
    types.functions.insert({function.at("file"), function.at("first_line"), function.at("last_line")});
  types.kernelsPrint = json.value("kernels_print", false);
  types.kernelsReadClock = json.value("kernels_read_clock", false);
  return types;
}

std::string formatTypes(const SourceTypes &types) {
  return jsonOf(types).dump(-1, ' ', false, Json::error_handler_t::replace);
}
SourceTypes parseTypes(std::string_view text) { return typesOf(Json::parse(text)); }

} // namespace hipshift::types
