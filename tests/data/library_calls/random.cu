// cuRAND: the streams of XORWOW, MRG32k3a and Philox in kernels and from the host's generators.
#include <curand.h>
#include <curand_kernel.h>

#include "probe.h"

template <> const char *word(curandStatus_t status) {
    return status == CURAND_STATUS_SUCCESS               ? "ok"
           : status == CURAND_STATUS_NOT_INITIALIZED     ? "not initialised"
           : status == CURAND_STATUS_TYPE_ERROR          ? "type error"
           : status == CURAND_STATUS_OUT_OF_RANGE        ? "out of range"
           : status == CURAND_STATUS_LENGTH_NOT_MULTIPLE ? "not a multiple"
                                                         : "another error";
}

// Whole numbers and uniform fractions must agree to the bit.
template <class T> std::string hashOf(const std::vector<T> &values) {
    uint32_t hash = 0;
    for (size_t at = 0; at < values.size() * sizeof(T); at++) hash = hash * 31 + ((const unsigned char *)values.data())[at];
    std::string letters;
    for (; hash != 0; hash /= 26) letters += char('a' + hash % 26);
    return " " + letters;
}

constexpr int THREADS = 8, EACH = 16;

template <class State> __global__ void sample(unsigned long long seed, unsigned *words, float *floats, double *doubles, double *normals) {
    const int i = threadIdx.x;
    words += i * EACH, floats += i * EACH, doubles += i * EACH, normals += i * EACH;
    State state;
    curand_init(seed, i * 1000003ull, i % 3 == 0 ? 0 : i * 77, &state);
    *words++ = curand(&state);
    *floats++ = curand_uniform(&state);
    *doubles++ = curand_uniform_double(&state);
    for (int k = 0; k < 3; k++) *normals++ = curand_normal(&state), *normals++ = curand_normal_double(&state);
    const float2 pair = curand_normal2(&state);
    const double2 fine = curand_normal2_double(&state);
    *normals++ = pair.x + 2 * pair.y, *normals++ = fine.x + 2 * fine.y;
    *normals++ = curand_log_normal(&state, 0.5f, 0.25f), *normals++ = curand_log_normal(&state, 0.5f, 0.25f);
    *normals++ = curand_log_normal_double(&state, 0.5, 0.25), *normals++ = curand_log_normal2(&state, 0.5f, 0.25f).y;
    *words++ = curand(&state);
    skipahead(12345ull, &state);
    *words++ = curand(&state);
    skipahead_sequence(3ull, &state);
    *words++ = curand(&state);
    if constexpr (std::is_same<State, curandStatePhilox4_32_10_t>::value) {
        const float4 four = curand_uniform4(&state);
        *floats++ = four.x, *floats++ = four.y, *floats++ = four.z, *floats++ = four.w;
        const double2 two = curand_uniform2_double(&state);
        *doubles++ = two.x, *doubles++ = two.y;
        const float4 normal = curand_normal4(&state);
        *normals++ = normal.x + 2 * normal.y + 3 * normal.z + 4 * normal.w;
        *normals++ = curand_log_normal4(&state, 0.5f, 0.25f).z;
        *words++ = curand4(&state).w;
    }
}

template <class State> void inKernels(const std::string &name) {
    for (unsigned long long seed : {0ull, 1234ull, 0xFEDCBA9876543210ull}) {
        Array<unsigned> words(std::vector<unsigned>(THREADS * EACH));
        Array<float> floats(THREADS * EACH);
        Array<double> doubles(THREADS * EACH), normals(THREADS * EACH);
        sample<State><<<1, THREADS>>>(seed, words, floats, doubles, normals);
        show(name + " in a kernel" + hashOf(words.fetch()) + hashOf(floats.fetch()) + hashOf(doubles.fetch()), CURAND_STATUS_SUCCESS, normals);
    }
}

template <class T, class Generate> void drawSome(const std::string &label, bool isOnHost, bool isExact, int count, Generate generate) {
    Array<T> out{std::vector<T>(count + 1)};
    const curandStatus_t status = generate(isOnHost ? out.host.data() : out.device, count);
    const std::vector<T> &values = isOnHost ? out.host : out.fetch();
    if (isExact) show(label + hashOf(values), status);
    else show(label, status, values);
}

void fromTheHost(const std::string &name, curandRngType_t type) {
    for (int variant = 0; variant < 3; variant++) {
        const bool isOnHost = variant == 2;
        curandGenerator_t g;
        isOnHost ? curandCreateGeneratorHost(&g, type) : curandCreateGenerator(&g, type);
        if (variant > 0) curandSetPseudoRandomGeneratorSeed(g, 0x123456789ull);
        if (variant == 1) curandSetGeneratorOffset(g, 1000003);
        const auto words = [&](unsigned *out, int n) { return curandGenerate(g, out, n); };
        const auto floats = [&](float *out, int n) { return curandGenerateUniform(g, out, n); };
        const auto doubles = [&](double *out, int n) { return curandGenerateUniformDouble(g, out, n); };
        drawSome<unsigned>(name + " words", isOnHost, true, 7, words);
        drawSome<unsigned>(name + " many words", isOnHost, true, 300001, words);
        drawSome<float>(name + " floats", isOnHost, true, 5001, floats);
        drawSome<double>(name + " doubles", isOnHost, true, 5003, doubles);
        drawSome<float>(name + " normals", isOnHost, false, 9002, [&](float *out, int n) { return curandGenerateNormal(g, out, n, 1, 2); });
        drawSome<double>(name + " fine normals", isOnHost, false, 10, [&](double *out, int n) { return curandGenerateNormalDouble(g, out, n, 1, 2); });
        drawSome<float>(name + " log-normals", isOnHost, false, 6, [&](float *out, int n) { return curandGenerateLogNormal(g, out, n, 0.5, 0.25); });
        drawSome<double>(name + " fine log-normals", isOnHost, false, 6, [&](double *out, int n) { return curandGenerateLogNormalDouble(g, out, n, 0.5, 0.25); });
        drawSome<float>(name + " floats after those", isOnHost, true, 200000, floats);
        drawSome<double>(name + " many doubles", isOnHost, true, 300001, doubles);
        curandSetPseudoRandomGeneratorSeed(g, 0x123456789ull);
        drawSome<unsigned>(name + " with a seed again", isOnHost, true, 5, words);
        curandSetPseudoRandomGeneratorSeed(g, 99);
        drawSome<unsigned>(name + " with another seed", isOnHost, true, 5, words);
        curandSetGeneratorOffset(g, 2);
        drawSome<unsigned>(name + " with another offset", isOnHost, true, 5, words);
        curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_LEGACY);
        drawSome<unsigned>(name + " in the older order", isOnHost, true, 300000, words);
        curandDestroyGenerator(g);
    }
}

void badArguments() {
    Array<float> out(8);
    Array<unsigned long long> wide(8);
    curandGenerator_t g;
    curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);
    refuse("generator", curandGenerateUniform(nullptr, out, 4));
    refuse("count of normals", curandGenerateNormal(g, out, 3, 0, 1));
    refuse("dimensions", curandSetQuasiRandomGeneratorDimensions(g, 2));
    refuse("ordering", curandSetGeneratorOrdering(g, CURAND_ORDERING_QUASI_DEFAULT));
    refuse("width", curandGenerateLongLong(g, wide, 2));
    curandDestroyGenerator(g);
}

int main(int count, char **arguments) {
    onlySection = count > 1 ? arguments[1] : nullptr;
    if (section("kernels")) inKernels<curandState>("XORWOW"), inKernels<curandStateMRG32k3a_t>("MRG32k3a"), inKernels<curandStatePhilox4_32_10_t>("Philox");
    if (section("host")) fromTheHost("XORWOW", CURAND_RNG_PSEUDO_DEFAULT), fromTheHost("MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A), fromTheHost("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10);
    if (section("bad")) badArguments();
}
