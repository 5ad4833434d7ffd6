// cuFFT: ranks, types, layouts and batches, and then bad arguments.
#include <cufft.h>
#include <cufftXt.h>

#include "probe.h"

template <> const char *word(cufftResult status) {
    return status == CUFFT_SUCCESS          ? "ok"
           : status == CUFFT_INVALID_PLAN   ? "invalid plan"
           : status == CUFFT_INVALID_TYPE   ? "invalid type"
           : status == CUFFT_INVALID_VALUE  ? "invalid value"
           : status == CUFFT_INVALID_SIZE   ? "invalid size"
           : status == CUFFT_EXEC_FAILED    ? "failed"
           : status == CUFFT_INTERNAL_ERROR ? "internal error"
                                            : "another error";
}

constexpr int SIZE = 600;

struct Plan {
    cufftHandle handle = 0;
    ~Plan() { cufftDestroy(handle); }
};

template <class T> void transforms() {
    using R = Real<T>;
    const cufftType complex = isDouble<T> ? CUFFT_Z2Z : CUFFT_C2C, forward = isDouble<T> ? CUFFT_D2Z : CUFFT_R2C, back = isDouble<T> ? CUFFT_Z2D : CUFFT_C2R;
    const auto exec = pick<T>(cufftExecC2C, cufftExecZ2Z);
    const auto fromReal = pick<T>(cufftExecR2C, cufftExecD2Z);
    const auto toReal = pick<T>(cufftExecC2R, cufftExecZ2D);
    const std::vector<std::vector<int>> shapes = {{1}, {16}, {17}, {30}, {6, 5}, {3, 8}, {3, 4, 5}};
    for (std::vector<int> n : shapes) {
        const auto make = [&](Plan &plan, cufftType type) {
            return n.size() == 1 ? cufftPlan1d(&plan.handle, n[0], type, 2) : n.size() == 2 ? cufftPlan2d(&plan.handle, n[0], n[1], type)
                                                                                            : cufftPlan3d(&plan.handle, n[0], n[1], n[2], type);
        };
        const std::string label = named<T>(" ") + std::to_string(n.size()) + "D of " + std::to_string(n.back());
        Array<T> in(SIZE), out(SIZE);
        Array<R> reals(SIZE), again(SIZE);
        Plan plan, there, home;
        make(plan, complex), make(there, forward), make(home, back);
        show(label + " forward", exec(plan.handle, in, out, CUFFT_FORWARD), in, out);
        show(label + " inverse in place", exec(plan.handle, in, in, CUFFT_INVERSE), in);
        if (n.back() == 1) continue;
        show(label + " from reals", fromReal(there.handle, reals, out), out);
        show(label + " to reals", toReal(home.handle, out, again), again);
        show(label + " from reals in place", fromReal(there.handle, reals, (T *)reals.device), reals);
    }
    int n[] = {4, 6}, inner[] = {5, 8}, outer[] = {4, 7};
    Array<T> in(SIZE), out(SIZE);
    Array<R> reals(SIZE);
    Plan strided, columns, halves, wide;
    cufftPlanMany(&strided.handle, 2, n, inner, 2, 90, outer, 1, 30, complex, 3);
    show(named<T>(" strided"), exec(strided.handle, in, out, CUFFT_FORWARD), out);
    cufftPlanMany(&columns.handle, 1, n, n, 5, 1, n, 5, 1, complex, 5);
    show(named<T>(" columns"), exec(columns.handle, in, in, CUFFT_INVERSE), in);
    cufftPlanMany(&halves.handle, 2, n, inner, 1, 50, outer, 2, 60, forward, 2);
    show(named<T>(" strided reals"), fromReal(halves.handle, reals, out), out);
    long long length = 12;
    size_t bytes = 0;
    const cudaDataType type = isDouble<T> ? CUDA_C_64F : CUDA_C_32F;
    cufftCreate(&wide.handle);
    cufftXtMakePlanMany(wide.handle, 1, &length, nullptr, 1, 1, type, nullptr, 1, 1, type, 2, &bytes, type);
    show(named<T>(" typed"), cufftXtExec(wide.handle, in, out, CUFFT_FORWARD), out);
}

void ownWorkArea() {
    Array<cuComplex> in(SIZE), out(SIZE);
    Plan plan;
    size_t bytes = 0;
    void *area = nullptr;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cufftCreate(&plan.handle);
    cufftSetAutoAllocation(plan.handle, 0);
    show("make", cufftMakePlan1d(plan.handle, 64, CUFFT_C2C, 3, &bytes));
    cudaMalloc(&area, bytes + 1);
    cufftSetWorkArea(plan.handle, area);
    cufftSetStream(plan.handle, stream);
    show("own work area", cufftExecC2C(plan.handle, in, out, CUFFT_FORWARD), out);
}

void badArguments() {
    Array<cuComplex> in(SIZE), out(SIZE);
    Plan plan, empty, unmade, real;
    int n[] = {4, 4, 4, 4};
    cufftType noType;
    std::memset(&noType, 0, sizeof noType);
    const auto planning = [](const char *label, auto make) {
        cufftHandle handle;
        refuse(label, make(&handle));
    };
    planning("length 0", [&](cufftHandle *handle) { return cufftPlan1d(handle, 0, CUFFT_C2C, 1); });
    planning("batch", [&](cufftHandle *handle) { return cufftPlan1d(handle, 8, CUFFT_C2C, -1); });
    planning("batch 0", [&](cufftHandle *handle) { return cufftPlan1d(handle, 8, CUFFT_C2C, 0); });
    planning("type", [&](cufftHandle *handle) { return cufftPlan1d(handle, 8, noType, 1); });
    planning("rank", [&](cufftHandle *handle) { return cufftPlanMany(handle, 4, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1); });
    cufftPlan1d(&plan.handle, 8, CUFFT_C2C, 1);
    cufftPlan1d(&real.handle, 8, CUFFT_R2C, 1);
    cufftCreate(&unmade.handle);
    refuse("direction", cufftExecC2C(plan.handle, in, out, 0));
    refuse("kind", cufftExecC2R(real.handle, in, (float *)out.device));
    refuse("unmade plan", cufftExecC2C(unmade.handle, in, out, CUFFT_FORWARD));
    refuse("no plan", cufftDestroy(empty.handle));
}

int main(int count, char **arguments) {
    onlySection = count > 1 ? arguments[1] : nullptr;
    if (section("float")) transforms<cuComplex>();
    if (section("double")) transforms<cuDoubleComplex>();
    if (section("area")) ownWorkArea();
    if (section("bad")) badArguments();
}
