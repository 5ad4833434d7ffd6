#pragma once

#include "hipshift/ptx.h"
#ifdef __HIP_PLATFORM_NVIDIA__
#define ADD_FIRST(sum, a, b) asm volatile("add.cc.u64 %0, %1, %2;" : "=l"(sum) : "l"(a), "l"(b))
#else
#define ADD_FIRST(sum, a, b) hipshift::ptx::assign(sum, hipshift::ptx::add_cc<uint64_t>(uint64_t(a), uint64_t(b), hipshift::ptx::thread_carry()))
#endif
