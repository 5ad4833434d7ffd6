#pragma once

#include <string>
#include <string_view>

namespace hipshift::port {

/// The port of a file at a project's root, with the text of each support header in place of its #include.
std::string withSupportHeadersInlined(std::string text);

/// The reverse, so that a file can be ported again without the support headers being taken for its own code.
std::string withSupportHeadersIncluded(std::string_view text);

} // namespace hipshift::port
