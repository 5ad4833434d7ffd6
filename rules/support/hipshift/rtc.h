/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * hipRTC with NVRTC's source, options, pointer types and terminated log.
 */
#ifndef HIPSHIFT_RTC_H
#define HIPSHIFT_RTC_H

#include "rtc_source.h"

#include <hip/hiprtc.h>

static inline hiprtcResult hipshiftRtcCreateProgram(hiprtcProgram *program, const char *source,
                                                    const char *name, int count, const char *const *headers,
                                                    const char *const *names) {
  static const hipshiftRtcHeader supplied[] = {HIPSHIFT_RTC_HEADERS{"hip/hip_runtime.h", "\n"}};
  const int most = count + (int)(sizeof supplied / sizeof supplied[0]);
  const char *const path = name && *name ? name : "default_program", *const slash = strrchr(path, '/');
  if (!source || count < 0 || (count > 0 && (!headers || !names)))
    return HIPRTC_ERROR_INVALID_INPUT;

  char folder[4096];
  snprintf(folder, sizeof folder, "%.*s", slash ? (int)(slash + 1 - path) : 0, path);
  const char **const texts = (const char **)calloc(2 * (size_t)most, sizeof(char *));
  hipshiftRtcText whole = hipshiftRtcNewText();
  hipshiftRtcAdd(&whole, hipshiftRtcPrelude());
  hipshiftRtcAdd(&whole, "#include \"hipshift/rtc_library.h\"\n");
  const hipshiftRtcText body = hipshiftRtcRenamed(source, &whole, folder);
  int used = 0, has_memory = texts && body.bytes;
  for (; has_memory && used < count; ++used) {
    texts[most + used] = names[used];
    has_memory = (texts[used] = hipshiftRtcRenamed(headers[used], &whole, folder).bytes) != NULL;
  }
  for (const hipshiftRtcHeader *header = supplied; has_memory && header < supplied + (most - count);
       ++header) {
    int is_wanted = 1;
#ifdef __HIP_PLATFORM_NVIDIA__
    is_wanted = strncmp(header->name, "hip", 3) == 0 || strcmp(header->name, "new") == 0;
#endif
    for (int index = 0; index < count; ++index)
      is_wanted = is_wanted && strcmp(names[index], header->name) != 0;
    if (is_wanted) {
      texts[most + used] = header->name;
      texts[used++] = header->text;
    }
  }

  hipshiftRtcAdd(
      &whole,
      "#ifdef HIPSHIFT_DEVICE_BY_DEFAULT\n#pragma clang force_cuda_host_device begin\n#endif\n#line 1 \"");
  hipshiftRtcAddPart(&whole, path, strcspn(path, "\"\\\n"));
  hipshiftRtcAdd(&whole, "\"\n");
  hipshiftRtcAdd(&whole, has_memory ? body.bytes : "");
  /* hipRTC makes a file of this name in a folder of its own. */
  const hiprtcResult result =
      has_memory && whole.bytes
          ? hiprtcCreateProgram(program, whole.bytes, slash ? slash + 1 : path, used, texts, texts + most)
          : HIPRTC_ERROR_OUT_OF_MEMORY;
  for (int index = 0; texts && index < count; ++index)
    free((void *)texts[index]);
  free(texts);
  free(body.bytes);
  free(whole.bytes);
  return result;
}

/* Clang's spelling of one of NVRTC's options, in new memory. It is empty for one that means nothing on AMD;
 * with no architecture named, hipRTC compiles for the current device. */
static inline char *hipshiftRtcOption(const char *option) {
  /* The start of NVRTC's option after its dashes, and what replaces it. A final * keeps the rest. */
  static const char *const spellings[][2] = {
      {"gpu-architecture=sm_", ""},
      {"gpu-architecture=compute_", ""},
      {"arch=sm_", ""},
      {"arch=compute_", ""},
      {"maxrregcount", ""},
      {"ptxas-options", ""},
      {"Xptxas", ""},
      {"restrict", ""},
      {"default-device", "-DHIPSHIFT_DEVICE_BY_DEFAULT"},
      {"device-as-default-execution-space", "-DHIPSHIFT_DEVICE_BY_DEFAULT"},
      {"minimal", ""},
      {"device-int128", ""},
      {"extra-device-vectorization", ""},
      {"diag-", ""},
      {"dopt", ""},
      {"prec-div", ""},
      {"prec-sqrt", ""},
      {"include-path=", "-I*"},
      {"define-macro=", "-D*"},
      {"undefine-macro=", "-U*"},
      {"pre-include=", "--include=*"},
      {"include=", "--include=*"},
      {"std=", "-std=*"},
      {"use_fast_math", "-ffast-math"},
      {"fmad=false", "-ffp-contract=off"},
      {"fmad=true", "-ffp-contract=fast"},
      {"ftz=true", "-fgpu-flush-denormals-to-zero"},
      {"ftz=false", "-fno-gpu-flush-denormals-to-zero"},
      {"rdc=true", "-fgpu-rdc"},
      {"relocatable-device-code=true", "-fgpu-rdc"},
      {"rdc=false", ""},
      {"relocatable-device-code=false", ""},
      {"device-c", "-fgpu-rdc"},
      {"dlto", "-fgpu-rdc"},
      {"device-debug", "-g"},
      {"lineinfo", "-gline-tables-only"},
      {"generate-line-info", "-gline-tables-only"},
      {"disable-warnings", "-w"}};
  const char *const words = option + strspn(option, "-");
  const char *start = strcmp(option, "-G") == 0 ? "-g" : option;
  const char *rest = "";
  for (size_t row = 0; words != option && row < sizeof spellings / sizeof spellings[0]; ++row)
    if (strncmp(words, spellings[row][0], strlen(spellings[row][0])) == 0) {
      start = spellings[row][1];
      rest = strchr(start, '*') ? words + strlen(spellings[row][0]) : "";
    }
  const size_t kept = strlen(start) - (start != option && strchr(start, '*') ? 1 : 0);
  const size_t bytes = kept + strlen(rest) + 1;
  char *const result = (char *)malloc(bytes);
  if (result)
    snprintf(result, bytes, "%.*s%s", (int)kept, start, rest);
  return result;
}

static inline hiprtcResult hipshiftRtcCompileProgram(hiprtcProgram program, int count,
                                                     const char *const *options) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return hiprtcCompileProgram(program, count, (const char **)options);
#else
  /* NVRTC's defaults come first. ROCm's own headers are needed for bfloat16. */
  char headers[4096];
  snprintf(headers, sizeof headers, "-idirafter%s/include",
           getenv("ROCM_PATH") ? getenv("ROCM_PATH") : "/opt/rocm");
  const char *const defaults[] = {"-std=c++17", "-I.", headers};
  char **const translated = (char **)calloc((size_t)count + 3, sizeof(char *));
  hiprtcResult result = translated ? HIPRTC_SUCCESS : HIPRTC_ERROR_OUT_OF_MEMORY;
  int kept = 0;
  for (int index = -3; result == HIPRTC_SUCCESS && index < count; ++index) {
    char *const option = hipshiftRtcOption(index < 0 ? defaults[index + 3] : options[index]);
    if (!option)
      result = HIPRTC_ERROR_OUT_OF_MEMORY;
    else if (*option)
      translated[kept++] = option;
    else
      free(option);
  }
  if (result == HIPRTC_SUCCESS)
    result = hiprtcCompileProgram(program, kept, (const char **)translated);
  while (kept > 0)
    free(translated[--kept]);
  free(translated);
  return result;
#endif
}

#ifdef __HIP_PLATFORM_NVIDIA__
#define hipshiftRtcGetProgramLogSize hiprtcGetProgramLogSize
#define hipshiftRtcGetProgramLog hiprtcGetProgramLog
#else
/* NVRTC counts and writes the log's final zero, which hipRTC does not promise. */
static inline hiprtcResult hipshiftRtcGetProgramLogSize(hiprtcProgram program, size_t *size) {
  const hiprtcResult result = hiprtcGetProgramLogSize(program, size);
  if (result == HIPRTC_SUCCESS)
    ++*size;
  return result;
}

static inline hiprtcResult hipshiftRtcGetProgramLog(hiprtcProgram program, char *log) {
  size_t size = 0;
  const hiprtcResult result = hiprtcGetProgramLogSize(program, &size);
  if (result != HIPRTC_SUCCESS)
    return result;
  log[size] = '\0';
  return size > 0 ? hiprtcGetProgramLog(program, log) : result;
}
#endif

#endif
