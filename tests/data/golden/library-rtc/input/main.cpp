#include <nvrtc.h>
#include <string>
#include <vector>

std::vector<char> compile(const char *source, std::string &log) {
  const char *const options[] = {"--gpu-architecture=sm_70", "--fmad=false"};
  nvrtcProgram program;
  // hipshift: allow(runtime-source)
  nvrtcCreateProgram(&program, source, "kernel.cu", 0, nullptr, nullptr);
  const nvrtcResult result = nvrtcCompileProgram(program, 2, options);
  size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  log.resize(size);
  nvrtcGetProgramLog(program, &log[0]);
  std::vector<char> code;
  if (result == NVRTC_SUCCESS && nvrtcGetCUBINSize(program, &size) == NVRTC_SUCCESS) {
    code.resize(size);
    nvrtcGetCUBIN(program, code.data());
  }
  nvrtcDestroyProgram(&program);
  return code;
}
