#include "verify/run/tracer/runtime.h"

#include "lib/support/text.h"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>

#include <dlfcn.h>
#include <link.h>

namespace hipshift::run::tracer {
namespace {

struct Functions {
  std::mutex mutex;
  /// By the addresses of the two literals.
  std::map<std::pair<const char *, const char *>, void *> byName;
};

/// Python opens a module, and the runtime that it needs, out of the reach of other libraries.
void *privateDefinition(const std::string &name) {
  std::vector<std::string> files;
  ::dl_iterate_phdr(
      [](dl_phdr_info *library, std::size_t, void *found) {
        static_cast<std::vector<std::string> *>(found)->emplace_back(library->dlpi_name);
        return 0;
      },
      &files);
  for (const std::string &file : files)
    if (contains(file, "/libcuda") || contains(file, "/libamdhip64"))
      if (void *library = ::dlopen(file.c_str(), RTLD_LAZY | RTLD_NOLOAD))
        if (void *definition = ::dlsym(library, name.c_str()))
          return definition;
  return nullptr;
}

} // namespace

constinit const Runtime Runtime::cuda("cuda");
constinit const Runtime Runtime::hip("hip");

void *nextDefinition(const std::string &name) {
  void *definition = ::dlsym(RTLD_NEXT, name.c_str());
  if (definition == nullptr)
    definition = privateDefinition(name);
  if (definition == nullptr) {
    std::fprintf(stderr, "hipshift: cannot trace: the program was not linked with a library that has %s\n",
                 name.c_str());
    std::abort();
  }
  return definition;
}

void *Runtime::function(const char *name) const {
  auto &functions = immortal<Functions>();
  const std::scoped_lock lock(functions.mutex);
  void *&found = functions.byName[{prefix_, name}];
  if (found == nullptr)
    found = nextDefinition(std::string(prefix_) + name);
  return found;
}

bool Runtime::forgetError() const {
  reinterpret_cast<int (*)()>(function("GetLastError"))();
  return false;
}

int Runtime::device() const {
  int device = 0;
  call("GetDevice", &device);
  return device;
}

bool Runtime::captures(Stream stream) const {
  int status = 0;
  return stream != nullptr && call("StreamIsCapturing", stream, &status) && status != 0;
}

} // namespace hipshift::run::tracer
