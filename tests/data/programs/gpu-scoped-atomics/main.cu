// nvcc's built-in atomics with an order and a scope, and a lock made of them.
#include <cstdio>

struct alignas(8) Pair { short low; float high; };
struct State {
  int sum, least, lock, guarded;
  unsigned bits, most;
  unsigned long long wide;
  float real;
  double precise;
  Pair pair;
  unsigned short narrow;
};

__global__ void together(State *state) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  __nv_atomic_add(&state->sum, id, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_sub(&state->sum, 1, __NV_ATOMIC_RELEASE);
  __nv_atomic_min(&state->least, 7 - id, __NV_ATOMIC_RELAXED);
  __nv_atomic_max(&state->most, 0x7ffffff0u + id, __NV_ATOMIC_RELAXED);
  __nv_atomic_xor(&state->bits, 3u << id % 29, __NV_ATOMIC_SEQ_CST);
  __nv_atomic_or(&state->wide, 1ull << id % 50, __NV_ATOMIC_RELAXED);
  __nv_atomic_add(&state->real, 0.5f, __NV_ATOMIC_RELAXED);
  __nv_atomic_sub(&state->precise, 0.25, __NV_ATOMIC_RELAXED);
  while (__nv_atomic_exchange_n(&state->lock, 1, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE) != 0) {}
  state->guarded += 2;
  __nv_atomic_store_n(&state->lock, 0, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
}

__global__ void alone(State *state) {
  const int added = __nv_atomic_fetch_add(&state->sum, 5, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_BLOCK);
  const int taken = __nv_atomic_fetch_sub(&state->sum, 2, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_THREAD);
  const int least = __nv_atomic_fetch_max(&state->least, -3, __NV_ATOMIC_CONSUME);
  const unsigned most = __nv_atomic_fetch_min(&state->most, 9u, __NV_ATOMIC_RELAXED);
  const unsigned bits = __nv_atomic_fetch_and(&state->bits, 0xffu, __NV_ATOMIC_RELAXED);
  printf("fetched %d %d %d %x %x\n", added, taken, least, most, bits);

  int expected = 1;
  const bool first = __nv_atomic_compare_exchange_n(&state->least, &expected, 8, true, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED);
  const bool second = __nv_atomic_compare_exchange_n(&state->least, &expected, 8, true, __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_ACQUIRE);
  printf("swapped %d %d, saw %d\n", first, second, expected);

  Pair one = {1, 1.5f}, two = {2, 2.5f}, seen, last;
  __nv_atomic_store(&state->pair, &one, __NV_ATOMIC_RELAXED);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_exchange(&state->pair, &two, &seen, __NV_ATOMIC_RELAXED);
  __nv_atomic_load(&state->pair, &last, __NV_ATOMIC_ACQUIRE);
  __nv_atomic_store_n(&state->narrow, 65535, __NV_ATOMIC_RELAXED);
  printf("pairs %d %g, %d %g, narrow %d\n", seen.low, seen.high, last.low, last.high, __nv_atomic_load_n(&state->narrow, __NV_ATOMIC_RELAXED));
}

int main() {
  State *state, host;
  cudaMalloc(&state, sizeof host);
  cudaMemset(state, 0, sizeof host);
  together<<<3, 96>>>(state);
  alone<<<1, 1>>>(state);
  cudaDeviceSynchronize();
  cudaMemcpy(&host, state, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d %x %u %llx %g %g\n", host.sum, host.least, host.guarded, host.bits, host.most, host.wide, host.real, host.precise);
}
