// The same work for gfx942. A wavefront does in one round what two warps do in the ported kernels.
#include <hip/hip_runtime.h>

template <class T, int Count> using vec = T __attribute__((ext_vector_type(Count)));

// Two tiles of 16 by 16, as the samples' simple kernels give to two warps. A lane takes one Piece of a row in each step.
template <class Piece, class Sum, int Tiles = 2, class Product>
__device__ __forceinline__ void gemm(Sum *d, const Piece *a, const Piece *b, int pieces, Product product) {
    const int lane = threadIdx.x % 64, row = blockIdx.x * 32 + lane % 16, column = blockIdx.y * 16 + lane % 16;
    vec<Sum, 4> sums[Tiles] = {};
    for (int k = 0; k < pieces; k += 4)
#pragma unroll
        for (int tile = 0; tile < Tiles; tile++) sums[tile] = product(a[(row + 16 * tile) * pieces + k + lane / 16], b[column * pieces + k + lane / 16], sums[tile]);
#pragma unroll
    for (int tile = 0; tile < Tiles; tile++) reinterpret_cast<vec<Sum, 4> *>(d)[((blockIdx.y * gridDim.x + blockIdx.x) * Tiles + tile) * 64 + lane] = sums[tile];
}

#define GEMM(name, Piece, Sum, tiles, instruction)                                            \
    extern "C" __global__ void name(Sum *d, const Piece *a, const Piece *b, int pieces) {     \
        gemm<Piece, Sum, tiles>(d, a, b, pieces, [](Piece x, Piece y, vec<Sum, 4> sum) { return instruction(x, y, sum, 0, 0, 0); }); \
    }
using halves = vec<_Float16, 4>;
using shorts = vec<short, 4>;
using floats = vec<float, 2>;
GEMM(gemm_half, halves, float, 2, __builtin_amdgcn_mfma_f32_16x16x16f16)
GEMM(gemm_bfloat16, shorts, float, 2, __builtin_amdgcn_mfma_f32_16x16x16bf16_1k)
GEMM(gemm_tf32, floats, float, 2, __builtin_amdgcn_mfma_f32_16x16x8_xf32)
// This instruction is twice as deep as a warp's, so one tile is the work of two warps.
GEMM(gemm_int8, long, int, 1, __builtin_amdgcn_mfma_i32_16x16x32_i8)
// And this one does the work of four.
GEMM(gemm_double, double, double, 1, __builtin_amdgcn_mfma_f64_16x16x4f64)

// The scores are made transposed, so that they are already the next product's operand.
extern "C" __global__ void __launch_bounds__(128) attention(float *out, const halves *queries, const uint4 *keys, const uint4 *values, int count) {
    __shared__ __align__(16) _Float16 k[16][64], v[16][64];
    const int lane = threadIdx.x % 64, quarter = lane / 16, row = (blockIdx.x * 2 + threadIdx.x / 64) * 32 + lane % 16;
    halves q[2][4];
    vec<float, 4> o[2][4] = {};
    float most[2] = {-1e30f, -1e30f}, total[2] = {};
#pragma unroll
    for (int i = 0; i < 8; i++) q[i / 4][i % 4] = queries[(row + i / 4 * 16) * 16 + i % 4 * 4 + quarter];
    for (int first = 0; first < count; first += 16) {
        __syncthreads();
        reinterpret_cast<uint4 *>(k)[threadIdx.x] = keys[first * 8 + threadIdx.x];
        reinterpret_cast<uint4 *>(v)[threadIdx.x] = values[first * 8 + threadIdx.x];
        __syncthreads();
#pragma unroll
        for (int r = 0; r < 2; r++) {
            vec<float, 4> s = {};
#pragma unroll
            for (int step = 0; step < 4; step++)
                s = __builtin_amdgcn_mfma_f32_16x16x16f16(reinterpret_cast<halves *>(k[lane % 16])[step * 4 + quarter], q[r][step], s, 0, 0, 0);
            float top = fmaxf(__builtin_reduce_max(s), most[r]);
            top = fmaxf(top, __shfl_xor(top, 16));
            top = fmaxf(top, __shfl_xor(top, 32));
            const float scale = __expf(most[r] - top);
            most[r] = top;
            total[r] *= scale;
            halves p;
#pragma unroll
            for (int i = 0; i < 4; i++) total[r] += p[i] = __expf(s[i] - top);
#pragma unroll
            for (int step = 0; step < 4; step++) {
                halves column;
#pragma unroll
                for (int i = 0; i < 4; i++) column[i] = v[quarter * 4 + i][step * 16 + lane % 16];
                o[r][step] = __builtin_amdgcn_mfma_f32_16x16x16f16(column, p, o[r][step] * scale, 0, 0, 0);
            }
        }
    }
#pragma unroll
    for (int r = 0; r < 2; r++) {
        total[r] += __shfl_xor(total[r], 16);
        total[r] += __shfl_xor(total[r], 32);
#pragma unroll
        for (int step = 0; step < 4; step++) reinterpret_cast<vec<float, 4> *>(out)[(row + 16 * r) * 16 + step * 4 + quarter] = o[r][step] / total[r];
    }
}
