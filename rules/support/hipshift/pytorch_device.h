/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * PyTorch's description of a device, as ported code must see it. PyTorch itself goes on reading the chip's.
 */
#ifndef HIPSHIFT_PYTORCH_DEVICE_H
#define HIPSHIFT_PYTORCH_DEVICE_H

#include "device.h"

#include <map>
#include <mutex>

namespace hipshift {

inline hipDeviceProp_t *as_ported(hipDeviceProp_t *properties) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return properties;
#else
  static std::mutex mutex;
  static std::map<const hipDeviceProp_t *, hipDeviceProp_t> copies;
  const std::lock_guard<std::mutex> lock(mutex);
  const auto copy = copies.emplace(properties, *properties);
  return copy.second ? hipshiftDescribeAsPorted(&copy.first->second) : &copy.first->second;
#endif
}

} // namespace hipshift

#endif
