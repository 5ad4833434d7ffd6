/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Launches with attributes. ROCm launches nothing if a launch has attributes and is not cooperative. The
 * others that it has names for change only speed, so they are left out.
 */
#ifndef HIPSHIFT_LAUNCH_ATTRIBUTES_H
#define HIPSHIFT_LAUNCH_ATTRIBUTES_H

#include <hip/hip_runtime.h>

#if HIP_VERSION_MAJOR >= 7

static inline unsigned hipshiftAttributesToKeep(const hipLaunchAttribute *attributes, unsigned count) {
  unsigned index;
  for (index = 0; index < count; ++index)
    if (attributes[index].id == hipLaunchAttributeCooperative && attributes[index].val.cooperative)
      return count;
  return 0;
}

static inline hipError_t hipshiftLaunchKernelExC(const hipLaunchConfig_t *config, const void *kernel,
                                                 void **arguments) {
  hipLaunchConfig_t kept = *config;
  kept.numAttrs = hipshiftAttributesToKeep(kept.attrs, kept.numAttrs);
  return hipLaunchKernelExC(&kept, kernel, arguments);
}

static inline hipError_t hipshiftDrvLaunchKernelEx(const HIP_LAUNCH_CONFIG *config, hipFunction_t kernel,
                                                   void **arguments, void **extra) {
  HIP_LAUNCH_CONFIG kept = *config;
  kept.numAttrs = hipshiftAttributesToKeep(kept.attrs, kept.numAttrs);
  return hipDrvLaunchKernelEx(&kept, kernel, arguments, extra);
}

#ifdef __cplusplus
template <class... Parameters, class... Arguments>
hipError_t hipshiftLaunchKernelEx(const hipLaunchConfig_t *config, void (*kernel)(Parameters...),
                                  Arguments &&...arguments) {
  hipLaunchConfig_t kept = *config;
  kept.numAttrs = hipshiftAttributesToKeep(kept.attrs, kept.numAttrs);
  return hipLaunchKernelEx(&kept, kernel, static_cast<Arguments &&>(arguments)...);
}
#endif

#endif

#endif
