/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * What source that is compiled at run time needs. A port's copy of this file defines HIPSHIFT_RTC_NAMES, with
 * the HIP spelling and the header of CUDA's names, and HIPSHIFT_RTC_HEADERS, with the text of those headers.
 */
#ifndef HIPSHIFT_RTC_TABLES_H
#define HIPSHIFT_RTC_TABLES_H

typedef struct hipshiftRtcName {
  const char *cuda, *hip, *header;
} hipshiftRtcName;

typedef struct hipshiftRtcHeader {
  const char *name, *text;
} hipshiftRtcHeader;

#endif
