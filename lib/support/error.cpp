#include "lib/support/error.h"

#include <filesystem>

namespace hipshift {

Error::Error(Status status, fmt::string_view format, fmt::format_args arguments)
    : std::runtime_error(fmt::vformat(format, arguments)), status_(status) {}

int guardedMain(const char *program, int (*body)(int, char **), int argc, char **argv) {
  const auto fail = [program](Status status, const std::string &message) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s: error: %s\n", program, message.c_str());
    return static_cast<int>(status);
  };
  try {
    return body(argc, argv);
  } catch (const Error &error) {
    return fail(error.status(), error.what());
  } catch (const std::filesystem::filesystem_error &error) {
    const std::filesystem::path &path = error.path2().empty() ? error.path1() : error.path2();
    return fail(Status::BadInput, path.string() + ": " + error.code().message());
  } catch (const std::exception &error) {
    return fail(Status::Inconclusive, std::string("internal fault: ") + error.what());
  }
}

} // namespace hipshift
