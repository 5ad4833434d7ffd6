#pragma once

#include "probe.h"

template <> inline const char *word(cublasStatus_t status) {
    return status == CUBLAS_STATUS_SUCCESS           ? "ok"
           : status == CUBLAS_STATUS_NOT_INITIALIZED ? "not initialised"
           : status == CUBLAS_STATUS_INVALID_VALUE   ? "invalid value"
           : status == CUBLAS_STATUS_NOT_SUPPORTED   ? "not supported"
           : status == CUBLAS_STATUS_INTERNAL_ERROR  ? "internal error"
           : status == CUBLAS_STATUS_MAPPING_ERROR   ? "mapping error"
                                                     : "another error";
}
