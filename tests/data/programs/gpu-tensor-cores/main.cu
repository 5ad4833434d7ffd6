// Each kind of matrix product, by warps together and alone. The numbers are small integers, so every GPU must
// agree. With an argument they are arbitrary, and the sums show how the chip rounds.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <mma.h>

using namespace nvcuda;

struct Source {
    unsigned state;
    bool rounds;
    __device__ unsigned bits() {
        state = state * 747796405u + 2891336453u;
        const unsigned word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
        return word >> 22 ^ word;
    }
    __device__ unsigned large() { return 0x7ff80000u - bits() % 0x20000; }
    __device__ float f32() {
        const int number = bits();
        return rounds ? (number >> 8) * (1.0f / (1 << 20 << (number & 7))) : float(number % 4);
    }
    __device__ double f64() { return rounds ? int(bits()) / 3e8 : f32(); }
    __device__ unsigned tf32() { return __float_as_uint(f32()); }
    __device__ unsigned f16() {
        const unsigned low = __half_as_ushort(__float2half(f32()));
        return low | __half_as_ushort(__float2half(f32())) << 16;
    }
    __device__ unsigned bf16() {
        const unsigned low = tf32() >> 16;
        return low | (tf32() & 0xffff0000);
    }
    template <class Byte> __device__ unsigned bytes() {
        unsigned word = 0;
        for (int i = 0; i < 4; i++) word = word << 8 | Byte(f32()).__x;
        return word;
    }
    __device__ unsigned e4m3() { return bytes<__nv_fp8_e4m3>(); }
    __device__ unsigned e5m2() { return bytes<__nv_fp8_e5m2>(); }
};

struct Digest {
    unsigned long long value = 0;
    __device__ void add(unsigned long long bits) { value = (value ^ bits) * 0x100000001b3ull + (value >> 29); }
    __device__ void add(unsigned bits) { add(0ull + bits); }
    __device__ void add(int bits) { add(unsigned(bits)); }
    __device__ void add(float number) { add(__float_as_uint(number)); }
    __device__ void add(double number) { add(0ull + __double_as_longlong(number)); }
    __device__ void add(half number) { add(__half2float(number)); }
};

struct m16n8k8_f16_f16_f32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[2], b[1];
        float d[4];
        for (auto &word : a) word = from.f16();
        for (auto &word : b) word = from.f16();
        for (auto &word : d) word = from.f32();
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
                     "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(b[0]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k16_f16_f16_f32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        float d[4];
        for (auto &word : a) word = from.f16();
        for (auto &word : b) word = from.f16();
        for (auto &word : d) word = from.f32();
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k16_f16_f16_f16 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        unsigned d[2];
        for (auto &word : a) word = from.f16();
        for (auto &word : b) word = from.f16();
        for (auto &word : d) word = from.f16();
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 "
                     "{%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};"
                     : "+r"(d[0]), "+r"(d[1])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k8_bf16_bf16_f32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[2], b[1];
        float d[4];
        for (auto &word : a) word = from.bf16();
        for (auto &word : b) word = from.bf16();
        for (auto &word : d) word = from.f32();
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32 "
                     "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(b[0]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k16_bf16_bf16_f32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        float d[4];
        for (auto &word : a) word = from.bf16();
        for (auto &word : b) word = from.bf16();
        for (auto &word : d) word = from.f32();
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k4_tf32_tf32_f32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[2], b[1];
        float d[4];
        for (auto &word : a) word = from.tf32();
        for (auto &word : b) word = from.tf32();
        for (auto &word : d) word = from.f32();
        asm volatile("mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 "
                     "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(b[0]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k8_tf32_tf32_f32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        float d[4];
        for (auto &word : a) word = from.tf32();
        for (auto &word : b) word = from.tf32();
        for (auto &word : d) word = from.f32();
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k32_e4m3_e4m3_f32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        float d[4];
        for (auto &word : a) word = from.e4m3();
        for (auto &word : b) word = from.e4m3();
        for (auto &word : d) word = from.f32();
        asm volatile("mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k32_e5m2_e4m3_f32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        float d[4];
        for (auto &word : a) word = from.e5m2();
        for (auto &word : b) word = from.e4m3();
        for (auto &word : d) word = from.f32();
        asm volatile("mma.sync.aligned.m16n8k32.row.col.f32.e5m2.e4m3.f32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m8n8k4_f64_f64_f64 {
    static __device__ void run(Source &from, Digest &to) {
        double a[1], b[1];
        double d[2];
        for (auto &word : a) word = from.f64();
        for (auto &word : b) word = from.f64();
        for (auto &word : d) word = from.f64();
        asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 "
                     "{%0, %1}, {%2}, {%3}, {%0, %1};"
                     : "+d"(d[0]), "+d"(d[1])
                     : "d"(a[0]), "d"(b[0]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k8_f64_f64_f64 {
    static __device__ void run(Source &from, Digest &to) {
        double a[4], b[2];
        double d[4];
        for (auto &word : a) word = from.f64();
        for (auto &word : b) word = from.f64();
        for (auto &word : d) word = from.f64();
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
                     : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b[0]), "d"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m8n8k16_s8_s8_s32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[1], b[1];
        unsigned d[2];
        for (auto &word : a) word = from.bits();
        for (auto &word : b) word = from.bits();
        for (auto &word : d) word = from.bits();
        asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 "
                     "{%0, %1}, {%2}, {%3}, {%0, %1};"
                     : "+r"(d[0]), "+r"(d[1])
                     : "r"(a[0]), "r"(b[0]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k16_u8_s8_s32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[2], b[1];
        unsigned d[4];
        for (auto &word : a) word = from.bits();
        for (auto &word : b) word = from.bits();
        for (auto &word : d) word = from.bits();
        asm volatile("mma.sync.aligned.m16n8k16.row.col.s32.u8.s8.s32 "
                     "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(b[0]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k32_s8_s8_s32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        unsigned d[4];
        for (auto &word : a) word = from.bits();
        for (auto &word : b) word = from.bits();
        for (auto &word : d) word = from.bits();
        asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k32_u8_u8_s32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        unsigned d[4];
        for (auto &word : a) word = from.bits();
        for (auto &word : b) word = from.bits();
        for (auto &word : d) word = from.large();
        asm volatile("mma.sync.aligned.m16n8k32.row.col.satfinite.s32.u8.u8.s32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k64_s4_u4_s32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        unsigned d[4];
        for (auto &word : a) word = from.bits();
        for (auto &word : b) word = from.bits();
        for (auto &word : d) word = from.bits();
        asm volatile("mma.sync.aligned.m16n8k64.row.col.s32.s4.u4.s32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};
struct m16n8k256_b1_b1_s32 {
    static __device__ void run(Source &from, Digest &to) {
        unsigned a[4], b[2];
        unsigned d[4];
        for (auto &word : a) word = from.bits();
        for (auto &word : b) word = from.bits();
        for (auto &word : d) word = from.bits();
        asm volatile("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
        for (auto word : d) to.add(word);
    }
};

__device__ unsigned *scratch() {
    __shared__ __align__(128) unsigned words[3][1024];
    return words[threadIdx.x / 32];
}

template <class T> __device__ T *filled(unsigned *words, int count, Source &from) {
    T *elements = reinterpret_cast<T *>(words);
    for (int i = threadIdx.x % 32; i < count; i += 32) elements[i] = sizeof(T) == 1 ? T(float(from.bits() % 100)) : T(from.f32());
    __syncwarp();
    return elements;
}

template <int M, int N, int K, class Element, class Sum, class LayoutA, class LayoutB, class Stored = Element> struct Fragments {
    static __device__ void run(Source &from, Digest &to) {
        constexpr bool byRows = std::is_same<LayoutA, wmma::row_major>::value;
        wmma::fragment<wmma::matrix_a, M, N, K, Element, LayoutA> a;
        wmma::fragment<wmma::matrix_b, M, N, K, Element, LayoutB> b;
        wmma::fragment<wmma::accumulator, M, N, K, Sum> c;
        wmma::load_matrix_sync(a, filled<Stored>(scratch(), 1024 / sizeof(Stored) * 4, from), 32);
        __syncwarp();
        wmma::load_matrix_sync(b, filled<Stored>(scratch(), 1024 / sizeof(Stored) * 4, from), K == 4 ? 8 : 32);
        __syncwarp();
        Sum *sums = filled<Sum>(scratch(), M * N, from);
        wmma::load_matrix_sync(c, sums, byRows ? N : M, byRows ? wmma::mem_row_major : wmma::mem_col_major);
        wmma::mma_sync(c, a, b, c);
        for (int i = 0; i < c.num_elements; i++) to.add(c.x[i]);
        __syncwarp();
        wmma::store_matrix_sync(sums, c, byRows ? M : N, byRows ? wmma::mem_col_major : wmma::mem_row_major);
        __syncwarp();
        for (int i = threadIdx.x % 32; i < M * N; i += 32) to.add(sums[i]);
        __syncwarp();
    }
};

struct Rows {
    static __device__ void run(Source &from, Digest &to) {
        unsigned x[4];
        for (unsigned &word : x) word = from.bits();
        const unsigned row = unsigned(__cvta_generic_to_shared(scratch() + threadIdx.x * 7 % 32 * 8));
        asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(row), "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]) : "memory");
        __syncwarp();
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];" : "=r"(x[0]), "=r"(x[1]) : "r"(row) : "memory");
        asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];" : "=r"(x[2]) : "r"(row ^ 32) : "memory");
        asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(x[3]));
        for (unsigned word : x) to.add(word);
        __syncwarp();
    }
};

// The third warp has no partner on a wavefront of 64, and the second does one round alone.
template <class Product> __global__ void multiply(unsigned long long *digest, bool rounds) {
    Source from{threadIdx.x * 977 + 5, rounds};
    Digest to;
#pragma nounroll
    for (int round = 0; round < (threadIdx.x / 32 == 1 ? 3 : 2); round++) Product::run(from, to);
    atomicAdd(digest, to.value * (2 * threadIdx.x + 1));
}

#define SHOW(...) (*digest = 0, multiply<__VA_ARGS__><<<1, 96>>>(digest, argc > 1), cudaDeviceSynchronize(), \
                   printf("%016llx %s\n", *digest, #__VA_ARGS__))

int main(int argc, char **) {
    using wmma::col_major;
    using wmma::row_major;
    using bfloat = __nv_bfloat16;
    unsigned long long *digest;
    cudaMallocManaged(&digest, sizeof *digest);
    SHOW(m16n8k8_f16_f16_f32);
    SHOW(m16n8k16_f16_f16_f32);
    SHOW(m16n8k16_f16_f16_f16);
    SHOW(m16n8k8_bf16_bf16_f32);
    SHOW(m16n8k16_bf16_bf16_f32);
    SHOW(m16n8k4_tf32_tf32_f32);
    SHOW(m16n8k8_tf32_tf32_f32);
    SHOW(m16n8k32_e4m3_e4m3_f32);
    SHOW(m16n8k32_e5m2_e4m3_f32);
    SHOW(m8n8k4_f64_f64_f64);
    SHOW(m16n8k8_f64_f64_f64);
    SHOW(m8n8k16_s8_s8_s32);
    SHOW(m16n8k16_u8_s8_s32);
    SHOW(m16n8k32_s8_s8_s32);
    SHOW(m16n8k32_u8_u8_s32);
    SHOW(m16n8k64_s4_u4_s32);
    SHOW(m16n8k256_b1_b1_s32);
    SHOW(Rows);
    SHOW(Fragments<16, 16, 16, half, float, row_major, col_major>);
    SHOW(Fragments<32, 8, 16, half, half, col_major, row_major>);
    SHOW(Fragments<8, 32, 16, half, float, row_major, row_major>);
    SHOW(Fragments<16, 16, 16, bfloat, float, col_major, col_major>);
    SHOW(Fragments<16, 16, 8, wmma::precision::tf32, float, row_major, row_major, float>);
    SHOW(Fragments<16, 16, 16, signed char, int, row_major, col_major>);
    SHOW(Fragments<8, 32, 16, unsigned char, int, col_major, row_major>);
    SHOW(Fragments<8, 8, 4, double, double, row_major, col_major>);
    return cudaGetLastError();
}
