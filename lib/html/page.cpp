#include "lib/html/page.h"

#include "lib/formats/json_file.h"
#include "lib/formats/unicode.h"
#include "lib/support/files.h"
#include "lib/support/text.h"
#include "lib/toolchain/defaults.h"

#include <inja/inja.hpp>

namespace hipshift::html {

std::string renderPage(std::string_view name, std::string_view title, nlohmann::json data) {
  const fs::path folder = installedPath("share/hipshift/pages");
  const auto optionalPart = [&](const char *extension) {
    const fs::path file = (folder / name).concat(extension);
    return fs::exists(file) ? readFile(file) : std::string();
  };
  formats::makeUtf8(data);
  inja::Environment escaping(folder / "");
  escaping.set_html_autoescape(true);
  const std::string script = optionalPart(".js");
  // Nothing but `<` can end a script element, or open a comment in it.
  const std::string embeddedData = script.empty() ? "" : replaceAll(data.dump(), "<", "\\u003c");
  return inja::render(readFile(folder / "frame.html"),
                      {{"title", inja::htmlescape(formats::asUtf8(title))},
                       {"version", toolchain::buildDefaults.version},
                       {"style", readFile(folder / "frame.css") + optionalPart(".css")},
                       {"body", escaping.render(readFile((folder / name).concat(".html")), data)},
                       {"data", embeddedData},
                       {"script", script}});
}

} // namespace hipshift::html
