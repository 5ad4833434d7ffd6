#include "hipshift/rtc.h"
#include <string>
#include <vector>

std::vector<char> compile(const char *source, std::string &log) {
  const char *const options[] = {"--gpu-architecture=sm_70", "--fmad=false"};
  hiprtcProgram program;
  // hipshift: allow(runtime-source)
  hipshiftRtcCreateProgram(&program, source, "kernel.cu", 0, nullptr, nullptr);
  const hiprtcResult result = hipshiftRtcCompileProgram(program, 2, options);
  size_t size = 0;
  hipshiftRtcGetProgramLogSize(program, &size);
  log.resize(size);
  hipshiftRtcGetProgramLog(program, &log[0]);
  std::vector<char> code;
  if (result == HIPRTC_SUCCESS && hiprtcGetCodeSize(program, &size) == HIPRTC_SUCCESS) {
    code.resize(size);
    hiprtcGetCode(program, code.data());
  }
  hiprtcDestroyProgram(&program);
  return code;
}
