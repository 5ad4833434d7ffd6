// cuBLAS's first interface, on its second. It has one handle, letters for choices and factors by value.

#include "lib/emulator/libraries/calls/vendor.h"

#include <cublas.h>

#include <cctype>
#include <string_view>
#include <tuple>
#include <utility>

namespace hipshift::emulator::libraries {
namespace {

thread_local cublasStatus_t latestStatus = CUBLAS_STATUS_SUCCESS;

cublasHandle_t &onlyHandle() {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr)
    cublasCreate_v2(&handle);
  return handle;
}

template <class Wanted, class Given> Wanted modern(Given &given) {
  if constexpr (std::is_enum_v<Wanted>) {
    const std::string_view letters = std::is_same_v<Wanted, cublasOperation_t>  ? "NTC"
                                     : std::is_same_v<Wanted, cublasFillMode_t> ? "LU"
                                     : std::is_same_v<Wanted, cublasSideMode_t> ? "LR"
                                                                                : "NU";
    return static_cast<Wanted>(letters.find(static_cast<char>(std::toupper(given))));
  } else if constexpr (std::is_pointer_v<Wanted> && !std::is_pointer_v<Given>) {
    return &given;
  } else {
    return given;
  }
}

template <class... Wanted, class... Given>
void callModern(cublasStatus_t (*function)(cublasHandle_t, Wanted...), Given &...given) {
  if constexpr (sizeof...(Wanted) == sizeof...(Given)) {
    latestStatus = function(onlyHandle(), modern<Wanted>(given)...);
  } else {
    // trmm now has a matrix of its own for the result.
    const auto all = std::tie(given...);
    callModern(function, given..., std::get<sizeof...(Given) - 2>(all), std::get<sizeof...(Given) - 1>(all));
  }
}

template <class Signature> struct First;
template <class Result, class... Parameters> struct First<Result(Parameters...)> {
  template <auto function> static Result call(Parameters... arguments) {
    if constexpr (std::is_void_v<Result>) {
      callModern(function, arguments...);
    } else {
      Result result{};
      callModern(function, arguments..., result);
      return result;
    }
  }
};

} // namespace

extern "C" {

cublasStatus cublasInit() {
  return onlyHandle() != nullptr ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}
cublasStatus cublasShutdown() { return cublasDestroy_v2(std::exchange(onlyHandle(), nullptr)); }
cublasStatus cublasGetError() { return std::exchange(latestStatus, CUBLAS_STATUS_SUCCESS); }
cublasStatus cublasGetVersion(int *version) { return cublasGetVersion_v2(onlyHandle(), version); }
cublasStatus cublasSetKernelStream(cudaStream_t stream) { return cublasSetStream_v2(onlyHandle(), stream); }

cublasStatus cublasAlloc(int count, int bytes, void **start) {
  if (count <= 0 || bytes <= 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  return cudaMalloc(start, std::size_t{1} * count * bytes) == cudaSuccess ? CUBLAS_STATUS_SUCCESS
                                                                          : CUBLAS_STATUS_ALLOC_FAILED;
}
cublasStatus cublasFree(void *start) {
  return cudaFree(start) == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INTERNAL_ERROR;
}

// clang-format off
#define FIRST(name) \
  auto *find_cublas##name() { return &First<decltype(cublas##name)>::call<cublas##name##_v2>; } \
  [[gnu::ifunc("find_cublas" #name)]] decltype(cublas##name) cublas##name;
#define FIRST_REAL(name) FIRST(S##name) FIRST(D##name)
#define FIRST_COMPLEX(name) FIRST(C##name) FIRST(Z##name)
#define FIRST_ALL(name) FIRST_REAL(name) FIRST_COMPLEX(name)
FIRST_ALL(axpy) FIRST_ALL(copy) FIRST_ALL(scal) FIRST_ALL(swap) FIRST_ALL(rot) FIRST_ALL(rotg)
FIRST_REAL(dot) FIRST_COMPLEX(dotu) FIRST_COMPLEX(dotc) FIRST_REAL(rotm) FIRST_REAL(rotmg)
FIRST_REAL(asum) FIRST(Scasum) FIRST(Dzasum) FIRST_REAL(nrm2) FIRST(Scnrm2) FIRST(Dznrm2)
FIRST(Csscal) FIRST(Zdscal) FIRST(Csrot) FIRST(Zdrot)
FIRST(Isamax) FIRST(Idamax) FIRST(Icamax) FIRST(Izamax) FIRST(Isamin) FIRST(Idamin) FIRST(Icamin) FIRST(Izamin)
FIRST_ALL(gemv) FIRST_ALL(gbmv) FIRST_ALL(trmv) FIRST_ALL(tbmv) FIRST_ALL(tpmv) FIRST_ALL(trsv) FIRST_ALL(tbsv) FIRST_ALL(tpsv)
FIRST_REAL(symv) FIRST_REAL(sbmv) FIRST_REAL(spmv) FIRST_REAL(ger) FIRST_REAL(syr) FIRST_REAL(spr) FIRST_REAL(syr2) FIRST_REAL(spr2)
FIRST_COMPLEX(hemv) FIRST_COMPLEX(hbmv) FIRST_COMPLEX(hpmv) FIRST_COMPLEX(geru) FIRST_COMPLEX(gerc)
FIRST_COMPLEX(her) FIRST_COMPLEX(hpr) FIRST_COMPLEX(her2) FIRST_COMPLEX(hpr2)
FIRST_ALL(gemm) FIRST_ALL(symm) FIRST_ALL(syrk) FIRST_ALL(syr2k) FIRST_ALL(trsm) FIRST_ALL(trmm)
FIRST_COMPLEX(hemm) FIRST_COMPLEX(herk) FIRST_COMPLEX(her2k)
// clang-format on
}

} // namespace hipshift::emulator::libraries
