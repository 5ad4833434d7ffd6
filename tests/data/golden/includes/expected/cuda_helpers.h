#pragma once
#include <hip/hip_runtime_api.h>
inline int release() { return hipFree(nullptr); }
