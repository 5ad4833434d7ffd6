#pragma once

#include "hipshift/ptx.h"
#ifdef __HIP_PLATFORM_NVIDIA__
#define MASK(x) asm("and.b32 %0, %0, \
0xff;" : "+r"(x))
#else
#define MASK(x) [](hipshift::ptx::out_reg<uint32_t> r0) { \
  r0 = hipshift::ptx::bit_and<uint32_t>(r0, 0xff); \
}(x)
#endif

__device__ inline unsigned lowByte(unsigned x) {
#ifdef __HIP_PLATFORM_NVIDIA__
	asm("max.u32 %0, %0, 1;" : "+r"(x));
#else
	[](hipshift::ptx::out_reg<uint32_t> r0) {
	  r0 = hipshift::ptx::max<uint32_t>(r0, 1);
	}(x);
#endif
	MASK(x);
	return x;
}
