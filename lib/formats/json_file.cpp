#include "lib/formats/json_file.h"

#include "lib/formats/unicode.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace hipshift::formats {

using nlohmann::json;

void makeUtf8(json &value) {
  if (value.is_string()) {
    value = asUtf8(value.get_ref<const std::string &>());
  } else if (value.is_array()) {
    std::ranges::for_each(value.get_ref<json::array_t &>(), makeUtf8);
  } else if (value.is_object()) {
    json::object_t members;
    for (auto &[key, member] : value.get_ref<json::object_t &>()) {
      makeUtf8(member);
      members.emplace(asUtf8(key), std::move(member));
    }
    value = std::move(members);
  }
}

std::string formatJson(json document) {
  makeUtf8(document);
  return document.dump(1) + '\n';
}

} // namespace hipshift::formats
