#include "verify/run/runner/loader_path.h"

#include <fcntl.h>
#include <unistd.h>

namespace hipshift::run {

LoaderPath::LoaderPath(const fs::path &path) : name_(fs::absolute(path)) {
  if (name_.find_first_of(" :;$") != std::string::npos)
    name_ = fmt::format("/proc/{}/fd/{}", ::getpid(), descriptor_.emplace(path, O_PATH).get());
}

} // namespace hipshift::run
