// Compiles for hip-emu with the real hipRTC, and links a code object that keeps its IR.
// Usage: hipshift-rtc REQUEST [LIBRARY LINKER HEADERS]

#include "lib/emulator/protocol/compilation.h"
#include "lib/support/error.h"
#include "lib/toolchain/rocm.h"

#include <dlfcn.h>
#include <iostream>

namespace hipshift::rtc {
namespace {

using emulator::protocol::Compilation;
using emulator::protocol::CompilationRequest;

class HipRtc {
public:
  explicit HipRtc(const fs::path &library) : handle_(::dlopen(library.c_str(), RTLD_NOW)) {
    if (handle_ == nullptr)
      throw inconclusive("{}", ::dlerror()); // NOLINT(concurrency-mt-unsafe): there is one thread.
  }

  template <class... Types> int operator()(const std::string &name, Types... arguments) const {
    return reinterpret_cast<int (*)(Types...)>(::dlsym(handle_, ("hiprtc" + name).c_str()))(arguments...);
  }

  [[nodiscard]] std::string get(const std::string &part, void *program) const {
    std::size_t size = 0;
    (*this)("Get" + part + "Size", program, &size);
    std::string bytes(size, '\0');
    if (size > 0)
      (*this)("Get" + part, program, bytes.data());
    return bytes;
  }

private:
  void *handle_;
};

/// The result's code is bitcode.
Compilation compile(const CompilationRequest &request, const HipRtc &hiprtc) {
  std::vector<const char *> names;
  std::vector<const char *> texts;
  for (const auto &[name, text] : request.headers) {
    names.push_back(name.c_str());
    texts.push_back(text.c_str());
  }
  void *program = nullptr;
  Compilation result{hiprtc("CreateProgram", &program, request.source.c_str(), request.name.c_str(),
                            static_cast<int>(names.size()), texts.data(), names.data())};
  if (result.status != 0)
    return result;
  for (const std::string &expression : request.expressions)
    hiprtc("AddNameExpression", program, expression.c_str());

  const Arguments options =
      request.options + Arguments{"--offload-arch=" + request.chip, "-fgpu-rdc", "-gline-tables-only"};
  std::vector<const char *> words;
  std::ranges::transform(options, std::back_inserter(words), &std::string::c_str);
  result.status = hiprtc("CompileProgram", program, static_cast<int>(words.size()), words.data());
  result.log = hiprtc.get("ProgramLog", program);
  if (result.status != 0)
    return result;
  result.code = hiprtc.get("Bitcode", program);
  for (const std::string &expression : request.expressions)
    if (const char *lowered = nullptr; hiprtc("GetLoweredName", program, expression.c_str(), &lowered) == 0)
      result.loweredNames[expression] = lowered;
  return result;
}

std::string linked(const std::string &bitcode, const std::string &chip, const fs::path &linker) {
  const TemporaryFolder folder;
  writeFile(folder.path() / "code.bc", bitcode);
  const ProcessResult result =
      runProcess({.arguments = {linker, "-m", "elf64_amdgpu", "-shared", "--no-undefined", "--lto-O3",
                                "-plugin-opt=mcpu=" + chip, "-plugin-opt=-amdgpu-internalize-symbols",
                                "-mllvm=-lto-embed-bitcode=optimized", "code.bc", "-o", "code"},
                  .folder = folder.path()});
  if (!result.succeeded())
    throw inconclusive("{}", result.err);
  return readFile(folder.path() / "code");
}

void serve(const Arguments &arguments) {
  if (arguments.size() == 2) {
    const toolchain::Rocm rocm = toolchain::Rocm::forEmulator();
    const fs::path starter = toolchain::starterOf(rocm.root);
    becomeProcess((starter.empty() ? Arguments() : Arguments{starter}) + arguments +
                  Arguments{rocm.libraryFolder / "libhiprtc.so", rocm.clang.parent_path() / "ld.lld",
                            rocm.root / "include"});
  }
  if (arguments.size() != 5)
    throw badInput("hip-emu runs this program; it has no use by itself");
  CompilationRequest request = nlohmann::json::from_msgpack(readFile(arguments[1]));
  request.options.push_back("-idirafter" + arguments[4]);
  Compilation result = compile(request, HipRtc(arguments[2]));
  if (result.status == 0)
    result.code = linked(result.code, request.chip, arguments[3]);
  nlohmann::json::to_msgpack(result, std::cout);
}

} // namespace
} // namespace hipshift::rtc

int main(int count, char **arguments) {
  try {
    hipshift::rtc::serve({arguments, arguments + count});
    return 0;
  } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 3;
  }
}
