// hipRAND's own generators, which native HIP programs call. They draw on the host, so no GPU is needed.
#include <cmath>
#include <cstdio>
#include <hip/hip_runtime.h>
#include <hiprand/hiprand.h>
#include <vector>

template <class T, class Generate> void show(const char *label, int count, Generate generate) {
    std::vector<T> values(count);
    const int status = generate(values.data(), count);
    double sum = 0, size = 0;
    // The ends count as much as all the rest.
    for (int at = 0; at < count; at++) sum += values[at] * (at < 4 || at >= count - 4 ? count / 8. + at % 5 : 1), size += std::fabs(double(values[at]));
    printf("%s: %d [%.7g %.7g]\n", label, status, sum, size);
}

int main() {
    for (hiprandRngType_t type : {HIPRAND_RNG_PSEUDO_XORWOW, HIPRAND_RNG_PSEUDO_MRG32K3A, HIPRAND_RNG_PSEUDO_PHILOX4_32_10}) {
        hiprandGenerator_t g;
        hiprandCreateGeneratorHost(&g, type);
        for (int round = 0; round < 2; round++) {
            show<unsigned>("words", 8, [&](unsigned *out, int n) { return hiprandGenerate(g, out, n); });
            show<float>("floats", 140000, [&](float *out, int n) { return hiprandGenerateUniform(g, out, n); });
            show<double>("doubles", 10, [&](double *out, int n) { return hiprandGenerateUniformDouble(g, out, n); });
            show<float>("normals", 12, [&](float *out, int n) { return hiprandGenerateNormal(g, out, n, 1, 2); });
            show<double>("fine normals", 6, [&](double *out, int n) { return hiprandGenerateNormalDouble(g, out, n, 1, 2); });
            show<float>("log-normals", 8, [&](float *out, int n) { return hiprandGenerateLogNormal(g, out, n, 0.5, 0.25); });
            hiprandSetPseudoRandomGeneratorSeed(g, 0x123456789ull);
            hiprandSetGeneratorOffset(g, 1000003);
        }
        hiprandDestroyGenerator(g);
    }
}
