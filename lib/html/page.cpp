#include "lib/report/page.h"

#include "base/files.h"
#include "base/text.h"
#include "lib/report/unicode.h"
#include "toolchain/defaults.h"

#include <inja/inja.hpp>

namespace hipshift {
namespace {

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

} // namespace

std::string formatJson(json document) {
  makeUtf8(document);
  return document.dump(1) + '\n';
}

std::string renderPage(std::string_view name, std::string_view title, json data) {
  const fs::path folder = installedPath("share/hipshift/pages");
  const auto optionalPart = [&](const char *extension) {
    const fs::path file = (folder / name).concat(extension);
    return fs::exists(file) ? readFile(file) : std::string();
  };
  makeUtf8(data);
  inja::Environment escaping(folder / "");
  escaping.set_html_autoescape(true);
  const std::string script = optionalPart(".js");
  // Nothing but `<` can end a script element, or open a comment in it.
  const std::string embeddedData = script.empty() ? "" : replaceAll(data.dump(), "<", "\\u003c");
  return inja::render(readFile(folder / "frame.html"),
                      {{"title", inja::htmlescape(asUtf8(title))},
                       {"version", buildDefaults.version},
                       {"style", readFile(folder / "frame.css") + optionalPart(".css")},
                       {"body", escaping.render(readFile((folder / name).concat(".html")), data)},
                       {"data", embeddedData},
                       {"script", script}});
}

} // namespace hipshift
