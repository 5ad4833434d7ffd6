#pragma once

#include "forms.h"

// What an update of the thread's cell, which holds a, leaves there; or 5 if it returns anything but a.
template <class T, class Update> __device__ __forceinline__ T updated(Bits *cells, T a, Update update) {
  T *cell = reinterpret_cast<T *>(cells + threadIdx.x);
  *cell = a;
  asm volatile("" ::: "memory");
  const T before = update(cell);
  __threadfence();
  using Word = TypeOf<sizeof a == 8 ? U64 : U32>;
  return __builtin_bit_cast(Word, before) == __builtin_bit_cast(Word, a) ? *cell : T(5);
}

// What the whole block leaves in its first thread's cell.
template <class T, class Update> __device__ __forceinline__ T contended(Bits *cells, T a, Update update) {
  T *cell = reinterpret_cast<T *>(cells);
  __syncthreads();
  if (threadIdx.x == 0) *cell = a;
  __syncthreads();
  update(cell);
  __syncthreads();
  const T after = __hip_atomic_load(cell, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  __syncthreads();
  return after;
}

#define IN_BOTH(how, name, T, ...) OF(name ".global", T, how(sheet.globalCells, a, [&](auto *cell) { return __VA_ARGS__; })) \
  OF(name ".shared", T, how(sheet.sharedCells, a, [&](auto *cell) { return __VA_ARGS__; }))
#define ATOMIC(name, t, T) IN_BOTH(updated, "atomic" #name "." t, T, atomic##name(cell, b))
#define CONTENDED(name, t, T) IN_BOTH(contended, "atomic" #name "." t ".contended", T, atomic##name(cell, b))
#define UNSIGNED(t, T) ATOMIC(Add, t, T) ATOMIC(Sub, t, T) ATOMIC(Min, t, T) ATOMIC(Max, t, T) ATOMIC(And, t, T) ATOMIC(Or, t, T) ATOMIC(Xor, t, T) ATOMIC(Exch, t, T) \
  IN_BOTH(updated, "atomicCAS." t, T, atomicCAS(cell, b, c))
#define REAL(t, T) ATOMIC(Add, t, T) ATOMIC(Min, t, T) ATOMIC(Max, t, T) IN_BOTH(updated, "unsafeAtomicAdd." t, T, unsafeAtomicAdd(cell, b))

GROUP(integerAtomics) {
  UNSIGNED("u32", U32) UNSIGNED("u64", U64) ATOMIC(Inc, "u32", U32) ATOMIC(Dec, "u32", U32)
  ATOMIC(Min, "i32", I32) ATOMIC(Max, "i32", I32) ATOMIC(Min, "i64", I64) ATOMIC(Max, "i64", I64)
}

GROUP(floatAtomics) { REAL("f32", F32) REAL("f64", F64) }

GROUP(contendedAtomics) { CONTENDED(Add, "u32", U32) CONTENDED(Max, "i32", I32) CONTENDED(Xor, "u32", U32) }

GROUP(wideContendedAtomics) { CONTENDED(Add, "u64", U64) }
