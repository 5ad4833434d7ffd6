// What the programs of this folder share: seeded arrays on the device, and lines that sum them up.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

template <class T> constexpr bool isComplex = std::is_same<T, cuComplex>::value || std::is_same<T, cuDoubleComplex>::value;
template <class T> constexpr bool isDouble = std::is_same<T, double>::value || std::is_same<T, cuDoubleComplex>::value;
template <class T> using Real = typename std::conditional<isDouble<T>, double, float>::type;

template <class T> T number(double real, double imaginary = 0) {
    if constexpr (isComplex<T>) {
        T value;
        value.x = real, value.y = imaginary;
        return value;
    } else if constexpr (std::is_arithmetic<T>::value) {
        return T(real);
    } else {
        return T(float(real));
    }
}
template <class T> double realOf(T value) {
    if constexpr (isComplex<T>) return value.x;
    else if constexpr (std::is_arithmetic<T>::value) return double(value);
    else return float(value);
}
template <class T> double imaginaryOf(T value) {
    if constexpr (isComplex<T>) return value.y;
    else return 0;
}

// The function for T, of those for float, double and the two complex types.
template <class T, class... F> auto pick(F... functions) {
    return std::get<isDouble<T> + (sizeof...(F) == 4 && isComplex<T> ? 2 : 0)>(std::make_tuple(functions...));
}
template <class T> std::string named(const char *name) { return "SDCZ"[isDouble<T> + 2 * isComplex<T>] + std::string(name); }

inline uint32_t seed = 1;
// A whole number from -3 to 3, so that most results are exact.
inline int draw() { return int((seed = seed * 1664525u + 1013904223u) >> 16) % 7 - 3; }

template <class T> struct Array {
    std::vector<T> host;
    T *device = nullptr;

    Array(std::vector<T> values) : host(values) {
        cudaMalloc(&device, host.size() * sizeof(T));
        upload();
    }
    explicit Array(int size) : Array(drawn(size)) {}
    Array(const Array &) = delete;
    ~Array() { cudaFree(device); }
    operator T *() { return device; }

    static std::vector<T> drawn(int size) {
        std::vector<T> values(size);
        for (T &value : values) {
            const int real = draw();
            value = number<T>(real, draw());
        }
        return values;
    }
    void upload() { cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice); }
    std::vector<T> &fetch() {
        cudaDeviceSynchronize();
        cudaMemcpy(host.data(), device, host.size() * sizeof(T), cudaMemcpyDeviceToHost);
        return host;
    }
    // Makes every `step`th element large and real, as the diagonal of a matrix that is well conditioned.
    Array &strengthen(int step, int first = 0, size_t end = SIZE_MAX) {
        for (size_t at = first; at < host.size() && at < end; at += step) host[at] = number<T>(32 + at % 5);
        upload();
        return *this;
    }
    std::vector<T *> parts(int count, int stride) {
        std::vector<T *> pointers;
        for (int i = 0; i < count; i++) pointers.push_back(device + i * stride);
        return pointers;
    }
};

// A weighted sum and the sum of magnitudes, which gives the scale for the tolerance.
template <class T> void sumUp(const std::vector<T> &values) {
    double sum = 0, size = 0;
    for (size_t at = 0; at < values.size(); at++) {
        const double real = realOf(values[at]), imaginary = imaginaryOf(values[at]);
        sum += real * (1 + at * 37 % 101 / 101.) + imaginary * (0.5 + at * 53 % 97 / 97.);
        size += std::fabs(real) + std::fabs(imaginary);
    }
    printf(" [%.7g %.7g]", sum, size);
}
template <class T> void sumUp(Array<T> &array) { sumUp(array.fetch()); }
template <class T> void sumUp(T value) { sumUp(std::vector<T>{value}); }

// Each program names its library's statuses.
template <class Status> const char *word(Status status);

// The results are read after the call, and only if it succeeded.
template <class Status, class... Results> void show(const std::string &label, Status status, Results &&...results) {
    printf("%s: %s", label.c_str(), word(status));
    if (int(status) == 0) (sumUp(results), ...);
    printf("\n");
    fflush(stdout);
}
// For a call with bad arguments, on which the vendors may disagree.
template <class Status> void refuse(const std::string &label, Status status) { show("bad " + label, status); }

// With an argument, a program runs only that section.
inline const char *onlySection = nullptr;
inline bool section(const char *name) {
    seed = 1;
    return onlySection == nullptr || std::strcmp(onlySection, name) == 0;
}
#define FOUR_TYPES(function) function<float>(), function<double>(), function<cuComplex>(), function<cuDoubleComplex>()
