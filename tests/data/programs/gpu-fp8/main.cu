// Every 8-bit float, and every half rounded to one, on the host and on the device.
#include <cstdio>
#include <cstring>
#include <cuda_fp8.h>

template <class T> __host__ __device__ void add(unsigned long long &digest, T value) {
    unsigned long long bits = 0;
    memcpy(&bits, &value, sizeof value);
    digest = (digest ^ bits) * 0x100000001b3ull + (digest >> 29);
}

template <class One, class Two, class Four>
__host__ __device__ void describe(unsigned long long *out, unsigned first, __nv_fp8_interpretation_t format) {
    One one;
    one.__x = first;
    add(out[0], float(one) == float(one) ? float(one) : 7.0f), add(out[0], __half_raw(__half(one)).x);
    add(out[1], int(one)), add(out[1], (unsigned char)one), add(out[1], short(one)), add(out[1], (long long)one), add(out[1], bool(one));
    for (unsigned low = 0; low < 256; low++) {
        __half_raw raw;
        raw.x = first << 8 | low;
        const float value = __half2float(__half(raw));
        add(out[2], __nv_cvt_halfraw_to_fp8(raw, __NV_SATFINITE, format));
        add(out[3], __nv_cvt_float_to_fp8(value * 1.0001f, __NV_NOSAT, format) & (value == value ? 255 : 127));
        add(out[4], __nv_cvt_double_to_fp8(value * (1 + 1e-12), __NV_SATFINITE, format));
        add(out[5], Two(make_float2(value, float(low))).__x), add(out[5], Four(make_float4(1, value, -3, low * 0.01f)).__x);
        add(out[5], One(int(first * low) - 900).__x);
    }
}

constexpr int PARTS = 12;

__host__ __device__ void describeBoth(unsigned long long *out, unsigned first) {
    describe<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>(out, first, __NV_E4M3);
    describe<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>(out + 6, first, __NV_E5M2);
}

__global__ void onDevice(unsigned long long (*out)[PARTS], unsigned *ofPtx) {
    describeBoth(out[threadIdx.x], threadIdx.x);
    unsigned short pair;
    unsigned halves;
    asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(pair) : "f"(threadIdx.x * 2.25f), "f"(threadIdx.x / -512.0f));
    asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(halves) : "h"(pair));
    asm("cvt.rn.satfinite.e5m2x2.f16x2 %0, %1;" : "=h"(pair) : "r"(halves));
    atomicAdd(ofPtx, (halves + pair) * (threadIdx.x + 1));
}

int main() {
    unsigned long long(*device)[PARTS], host[256][PARTS] = {};
    unsigned *ofPtx;
    cudaMallocManaged(&device, sizeof host);
    cudaMallocManaged(&ofPtx, sizeof *ofPtx);
    memset(device, 0, sizeof host);
    *ofPtx = 0;
    onDevice<<<1, 256>>>(device, ofPtx);
    for (unsigned first = 0; first < 256; first++) describeBoth(host[first], first);
    cudaDeviceSynchronize();
    const char *names[] = {"to floats", "to integers", "from half", "without saturation", "from double", "vectors"};
    for (int part = 0; part < PARTS; part++) {
        unsigned long long digests[2] = {};
        for (int first = 0; first < 256; first++) add(digests[0], device[first][part]), add(digests[1], host[first][part]);
        printf("%s %s: %016llx %016llx\n", part < 6 ? "e4m3" : "e5m2", names[part % 6], digests[0], digests[1]);
    }
    printf("cvt %08x\n", *ofPtx);
    return cudaGetLastError();
}
