// libcu++'s atomics and waits, and PTX's barriers. Most kernels have two warps that wait for each other.
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/bit>
#include <cuda/std/mdspan>
#include <cuda/std/optional>
#include <cuda/std/tuple>
#include <cuda_awbarrier_primitives.h>
#include <nv/target>
#include <new>

namespace cg = cooperative_groups;
using BlockBarrier = cuda::barrier<cuda::thread_scope_block>;
#pragma nv_diag_suppress static_var_with_dynamic_init

__device__ int lane() { return threadIdx.x % 32; }

__global__ void __launch_bounds__(64) twoBarriers(int *out) {
    __shared__ BlockBarrier full, empty;
    __shared__ int tile[32];
    if (threadIdx.x == 0) init(&full, blockDim.x), init(&empty, blockDim.x);
    __syncthreads();
    if (threadIdx.x < 32) {
        for (int round = 0; round < 5; round++) {
            empty.arrive_and_wait();
            tile[lane()] = round * 100 + lane();
            (void)full.arrive();
        }
    } else {
        for (int round = 0; round < 5; round++) {
            (void)empty.arrive();
            full.arrive_and_wait();
            out[lane()] += tile[31 - lane()];
        }
    }
}

__global__ void namedBarriers(int *out) {
    __shared__ int tile[32];
    for (int round = 0; round < 4; round++)
        if (threadIdx.x / 32 == 1) {
            tile[lane()] = round + lane() * lane();
            asm volatile("bar.arrive 1, 64;" ::: "memory");
            asm volatile("bar.sync 2, 64;" ::: "memory");
        } else if (threadIdx.x < 32) {
            asm volatile("bar.sync %0, %1;" ::"r"(1), "n"(64) : "memory");
            out[lane()] += tile[lane() ^ 1];
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
}

__global__ void roles(int *out) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int tile[2][32];
    const auto block = cg::this_thread_block();
    auto pipe = cuda::make_pipeline(block, &state, block.thread_rank() < 32 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
    for (int round = 0; round < 7; round++)
        if (block.thread_rank() >= 32) {
            pipe.consumer_wait();
            atomicAdd(out + lane(), tile[round % 2][31 - lane()]);
            pipe.consumer_release();
        } else {
            pipe.producer_acquire();
            cuda::memcpy_async(&tile[round % 2][lane()], out + 32 + (lane() + round) % 32, sizeof(int), pipe);
            pipe.producer_commit();
        }
}

__global__ void memoryBarriers(int *out) {
    __shared__ __mbarrier_t first, second;
    __shared__ __align__(16) int tile[128];
    const unsigned place = unsigned(__cvta_generic_to_shared(&second));
    if (threadIdx.x == 0) {
        __mbarrier_init(&first, 128);
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(place), "r"(128));
    }
    __syncthreads();
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(unsigned(__cvta_generic_to_shared(tile + threadIdx.x))), "l"(out + 32 + threadIdx.x % 32) : "memory");
    asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(place) : "memory");
    asm volatile("{ .reg .pred p; again: mbarrier.test_wait.parity.shared.b64 p, [%0], 0; @!p bra again; }" ::"r"(place) : "memory");
    const int value = tile[127 - threadIdx.x];
    const __mbarrier_token_t token = __mbarrier_arrive(&first);
    while (!__mbarrier_test_wait(&first, token)) {}
    tile[threadIdx.x] = 0;
    atomicAdd(out + lane(), value);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> gate(1);
__device__ cuda::atomic<int, cuda::thread_scope_device> word{0};

__global__ void locks(int *out) {
    gate.acquire();
    out[0] += threadIdx.x;
    gate.release();
    int expected = 0;
    while (!word.compare_exchange_weak(expected, 1, cuda::memory_order_acquire)) expected = 0;
    out[1] += 2;
    word.store(0, cuda::memory_order_release);
}

__global__ void flagAndLatch(int *out) {
    __shared__ int flag, note;
    __shared__ __align__(8) char room[sizeof(cuda::latch<cuda::thread_scope_block>)];
    auto *latch = reinterpret_cast<cuda::latch<cuda::thread_scope_block> *>(room);
    if (threadIdx.x == 0) flag = 0, new (latch) cuda::latch<cuda::thread_scope_block>(64);
    __syncthreads();
    cuda::atomic_ref<int, cuda::thread_scope_block> ready(flag);
    if (threadIdx.x < 32) {
        while (ready.load(cuda::memory_order_acquire) == 0) {}
        out[lane()] = note;
    } else if (threadIdx.x == 40) {
        note = 77;
        ready.store(1, cuda::memory_order_release);
    }
    latch->arrive_and_wait();
    if (threadIdx.x == 63) out[31] += out[0];
}

__global__ void smallAtomics(int *out) {
    __shared__ cuda::atomic<unsigned char, cuda::thread_scope_block> bytes[4];
    __shared__ cuda::atomic<float, cuda::thread_scope_block> sum;
    if (threadIdx.x < 4) bytes[threadIdx.x] = 0;
    if (threadIdx.x == 0) sum.store(0);
    __syncthreads();
    bytes[threadIdx.x % 4] += 9;
    sum.fetch_add(0.5f);
    cuda::atomic_ref<int, cuda::thread_scope_device>(out[5]).fetch_max(threadIdx.x * 37 % 101);
    cuda::std::atomic_ref<int> product(out[33]);
    for (int old = product.load(); !product.compare_exchange_weak(old, old * 3 % 1009);) {}
    __syncthreads();
    if (threadIdx.x < 4) out[threadIdx.x] = bytes[threadIdx.x] + int(sum.load());
}

__global__ void vocabulary(int *out) {
    cuda::std::mdspan<int, cuda::std::extents<int, 4, cuda::std::dynamic_extent>, cuda::std::layout_left> left(out + 32, 8);
    cuda::std::mdspan right(out, 4, 8);
    cuda::std::optional<int> found;
    int a = 0, b = 0;
    cuda::std::tie(a, b) = cuda::std::make_tuple(left(lane() / 8, lane() % 8), cuda::std::popcount(threadIdx.x));
    cuda::std::swap(a, b);
    if (a > 2) found = cuda::std::bit_ceil(threadIdx.x);
    auto pair = cuda::std::make_pair(1, 2);
    pair = {b, cuda::ceil_div(b, 7)};
    NV_IF_TARGET(NV_PROVIDES_SM_70, (a += pair.second, a += found.value_or(3);), (a = -1;))
    NV_DISPATCH_TARGET(NV_IS_HOST, (a = -2;), NV_IS_DEVICE, (a += int(left.stride(1) + right.size());))
    right(lane() / 8, lane() % 8) = a + cuda::std::rotl((unsigned char)b, 3);
}

#define SHOW(kernel, threads) (reset(out), kernel<<<1, threads>>>(out), show(#kernel, out))

void reset(int *out) {
    for (int i = 0; i < 64; i++) out[i] = i < 32 ? 0 : i * i % 97;
}

void show(const char *name, const int *out) {
    long sum = cudaDeviceSynchronize() + cudaGetLastError();
    for (int i = 0; i < 64; i++) sum += out[i] * (i + 1L);
    printf("%s: %d %d %d, %ld\n", name, out[0], out[1], out[31], sum);
}

int main() {
    int *out;
    cudaMallocManaged(&out, 64 * sizeof(int));
    SHOW(twoBarriers, 64);
    SHOW(namedBarriers, 96);
    SHOW(roles, 96);
    reset(out), memoryBarriers<<<1, 128>>>(out), show("memoryBarriers", out);
    reset(out), locks<<<1, 96>>>(out), show("locks", out);
    SHOW(flagAndLatch, 64);
    SHOW(smallAtomics, 128);
    SHOW(vocabulary, 32);
}
