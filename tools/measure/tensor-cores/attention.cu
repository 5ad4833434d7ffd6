// Attention with mma.sync and ldmatrix. A warp has 16 queries of 64 halves, and goes through the keys 16 at a time.
#include <cuda_fp16.h>

__device__ __forceinline__ void multiply(float (&d)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

extern "C" __global__ void __launch_bounds__(128) attention(float *out, const unsigned *queries, const uint4 *keys, const uint4 *values, int count) {
    __shared__ __align__(16) half k[16][64], v[16][64];
    const int lane = threadIdx.x % 32, row = (blockIdx.x * 4 + threadIdx.x / 32) * 16 + lane / 4;
    unsigned q[4][4];
    float o[8][4] = {}, most[2] = {-1e30f, -1e30f}, total[2] = {};
#pragma unroll
    for (int i = 0; i < 16; i++) q[i / 4][i % 4] = queries[(row + i % 2 * 8) * 32 + i / 2 * 4 + lane % 4];
    for (int first = 0; first < count; first += 16) {
        __syncthreads();
        reinterpret_cast<uint4 *>(k)[threadIdx.x] = keys[first * 8 + threadIdx.x];
        reinterpret_cast<uint4 *>(v)[threadIdx.x] = values[first * 8 + threadIdx.x];
        __syncthreads();
        float s[2][4] = {};
        unsigned b[4], p[4];
#pragma unroll
        for (int step = 0; step < 4; step++) {
            asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                         : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3])
                         : "r"(unsigned(__cvta_generic_to_shared(&k[lane / 16 * 8 + lane % 8][step * 16 + (lane & 8)]))));
            multiply(s[0], q[step], b[0], b[1]);
            multiply(s[1], q[step], b[2], b[3]);
        }
#pragma unroll
        for (int r = 0; r < 2; r++) {
            float top = fmaxf(fmaxf(fmaxf(s[0][2 * r], s[0][2 * r + 1]), fmaxf(s[1][2 * r], s[1][2 * r + 1])), most[r]);
            top = fmaxf(top, __shfl_xor_sync(~0u, top, 1));
            top = fmaxf(top, __shfl_xor_sync(~0u, top, 2));
            const float scale = __expf(most[r] - top);
            most[r] = top;
            total[r] *= scale;
#pragma unroll
            for (int i = 0; i < 16; i++) o[i / 2][2 * r + i % 2] *= scale;
#pragma unroll
            for (int tile = 0; tile < 2; tile++) {
                const float x = __expf(s[tile][2 * r] - top), y = __expf(s[tile][2 * r + 1] - top);
                const half2 pair = __floats2half2_rn(x, y);
                total[r] += x + y;
                p[2 * tile + r] = reinterpret_cast<const unsigned &>(pair);
            }
        }
#pragma unroll
        for (int step = 0; step < 4; step++) {
            asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                         : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3])
                         : "r"(unsigned(__cvta_generic_to_shared(&v[lane % 16][step * 16 + lane / 16 * 8]))));
            multiply(o[2 * step], p, b[0], b[1]);
            multiply(o[2 * step + 1], p, b[2], b[3]);
        }
    }
#pragma unroll
    for (int r = 0; r < 2; r++) {
        total[r] += __shfl_xor_sync(~0u, total[r], 1);
        total[r] += __shfl_xor_sync(~0u, total[r], 2);
#pragma unroll
        for (int i = 0; i < 16; i++) out[(row + 8 * r) * 64 + i / 2 * 8 + lane % 4 * 2 + i % 2] = o[i / 2][2 * r + i % 2] / total[r];
    }
}
