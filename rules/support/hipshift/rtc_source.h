/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Makes source that is compiled at run time fit for hipRTC. CUDA's device functions get their ported names,
 * and the support headers that declare those go into a prelude.
 */
#ifndef HIPSHIFT_RTC_SOURCE_H
#define HIPSHIFT_RTC_SOURCE_H

#include "rtc_tables.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef HIPSHIFT_RTC_NAMES
#define HIPSHIFT_RTC_NAMES
#define HIPSHIFT_RTC_HEADERS
#endif

/* A string that grows. It is null once memory has run out. */
typedef struct hipshiftRtcText {
  char *bytes;
  size_t size, room;
} hipshiftRtcText;

static inline hipshiftRtcText hipshiftRtcNewText(void) {
  const hipshiftRtcText text = {(char *)calloc(1, 1), 0, 1};
  return text;
}

static inline void hipshiftRtcAddPart(hipshiftRtcText *text, const char *part, size_t size) {
  if (text->bytes && text->size + size >= text->room) {
    char *const larger = (char *)realloc(text->bytes, text->room = 2 * (text->size + size + 1));
    if (!larger)
      free(text->bytes);
    text->bytes = larger;
  }
  if (text->bytes) {
    memcpy(text->bytes + text->size, part, size);
    text->bytes[text->size += size] = '\0';
  }
}

static inline void hipshiftRtcAdd(hipshiftRtcText *text, const char *part) {
  hipshiftRtcAddPart(text, part, strlen(part));
}

static inline int hipshiftRtcIsInWord(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

/* The end of the comment, literal, word or other character that starts at `at`. */
static inline const char *hipshiftRtcTokenEnd(const char *at) {
  const char *end = at + 1;
  if (strncmp(at, "//", 2) == 0)
    return at + strcspn(at, "\n");
  if (strncmp(at, "/*", 2) == 0)
    return (end = strstr(at + 2, "*/")) ? end + 2 : at + strlen(at);
  if (*at == '"' || *at == '\'') {
    while (*end && *end != *at && *end != '\n')
      end += *end == '\\' && end[1] ? 2 : 1;
    return end + (*end == *at);
  }
  while (hipshiftRtcIsInWord(*at) &&
         (hipshiftRtcIsInWord(*end) || (isdigit((unsigned char)*at) && *end == '\'')))
    ++end;
  return end;
}

static inline const hipshiftRtcName *hipshiftRtcFindName(const char *word, size_t size) {
  static const hipshiftRtcName names[] = {HIPSHIFT_RTC_NAMES{NULL, NULL, NULL}};
  const hipshiftRtcName *name;
  for (name = names; size > 2 && name->cuda; ++name)
    if (strncmp(name->cuda, word, size) == 0 && name->cuda[size] == '\0')
      return name;
  return NULL;
}

static inline void hipshiftRtcNeed(hipshiftRtcText *prelude, const char *header, size_t size) {
  char line[128];
  snprintf(line, sizeof line, "#include \"hipshift/%.*s\"\n", (int)size, header);
  if (size > 0 && prelude->bytes && !strstr(prelude->bytes, line))
    hipshiftRtcAdd(prelude, line);
}

/* Takes an #include up to the end of its name. NVRTC looks beside the program's file, and hipRTC does not. */
static inline const char *hipshiftRtcAddInclude(hipshiftRtcText *text, hipshiftRtcText *prelude,
                                                const char *at, const char *folder) {
  const char *const name = at + strcspn(at, "\"<\n") + 1, *const end = name + strcspn(name, "\">\n");
  const char *const support = name + strspn(name, "./");
  char path[4096];
  FILE *beside;
  if (strncmp(support, "hipshift/", 9) == 0) {
    hipshiftRtcNeed(prelude, support + 9, (size_t)(end - support) - 9);
    return end + (*end == '"');
  }
  snprintf(path, sizeof path, "%s%.*s", folder, (int)(end - name), name);
  beside = name[-1] == '"' ? fopen(path, "r") : NULL;
  hipshiftRtcAddPart(text, at, (size_t)(name - at));
  if (beside) {
    fclose(beside);
    hipshiftRtcAdd(text, folder);
  }
  hipshiftRtcAddPart(text, name, (size_t)(end - name) + (*end != '\0'));
  return end + (*end != '\0');
}

/* Every line keeps its number. */
static inline hipshiftRtcText hipshiftRtcRenamed(const char *source, hipshiftRtcText *prelude,
                                                 const char *folder) {
  hipshiftRtcText text = hipshiftRtcNewText();
  const char *at = source + (strncmp(source, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0), *end;
  for (; *at; at = end) {
    const hipshiftRtcName *name = NULL;
    if (*at == '#' && strncmp(at + 1 + strspn(at + 1, " \t"), "include", 7) == 0 &&
        strcspn(at, "\"<") < strcspn(at, "\n")) {
      end = hipshiftRtcAddInclude(&text, prelude, at, folder);
      continue;
    }
    end = hipshiftRtcTokenEnd(at);
#ifndef __HIP_PLATFORM_NVIDIA__
    /* Not a member, nor a name that is ported already. */
    if (at - source < 3 || (at[-1] != '.' && strncmp(at - 2, "->", 2) != 0 &&
                            !(strncmp(at - 2, "::", 2) == 0 && hipshiftRtcIsInWord(at[-3]))))
      name = hipshiftRtcFindName(at, (size_t)(end - at));
#endif
    if (name) {
      hipshiftRtcAdd(&text, name->hip);
      hipshiftRtcNeed(prelude, name->header, strlen(name->header));
    } else {
      hipshiftRtcAddPart(&text, at, (size_t)(end - at));
    }
  }
  /* hipRTC refuses an empty header. */
  hipshiftRtcAdd(&text, "\n");
  return text;
}

/* What NVRTC has built in, and hipRTC has not. */
static inline const char *hipshiftRtcPrelude(void) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return "#define __HIP_PLATFORM_NVIDIA__\n#define __HIPCC__\n";
#else
  return "constexpr int hipshift_warp_size = 32;\n#ifndef NULL\n#define NULL __null\n#endif\n"
         "#if defined(NDEBUG) && !defined(assert)\n#define assert(holds) void(0)\n#elif !defined(assert)\n"
         "#define assert(holds) ((holds) ? void(0) : __assert_fail(#holds, __FILE__, __LINE__, "
         "__PRETTY_FUNCTION__))\n"
         "#endif\n";
#endif
}

#endif
