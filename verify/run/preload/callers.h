#pragma once

#include <optional>

#include <dlfcn.h>

// Who is calling a library that the runner has loaded into every process of a run.
namespace hipshift::run::preload {

enum class Caller {
  /// The executable, and any library that is not one of the others.
  Program,
  /// The C and C++ libraries and OpenMP's, which work for the program and for the others alike.
  Language,
  /// MPI and what carries it.
  Messaging,
  /// A GPU vendor's library, an emulator, or one of hipshift's own.
  Vendor,
};

Caller callerAt(const void *address);

/// Whether this process is the program, and not its launcher or something that it has started.
bool isProgramProcess();

/// As its launcher says.
std::optional<unsigned> mpiRank();

/// The definition that ours hides.
template <class Function> Function *hidden(const char *name) {
  return reinterpret_cast<Function *>(::dlsym(RTLD_NEXT, name));
}

/// Never destroyed, because the program makes calls from its own destructors.
template <class T> T &immortal() {
  static T *const instance = new T;
  return *instance;
}

} // namespace hipshift::run::preload
