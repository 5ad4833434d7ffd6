#pragma once

#define MASK(x) asm("and.b32 %0, %0, \
0xff;" : "+r"(x))

__device__ inline unsigned lowByte(unsigned x) {
	asm("max.u32 %0, %0, 1;" : "+r"(x));
	MASK(x);
	return x;
}
