/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * hipBLASLt, after hipBLAS has been given cuBLAS's types.
 */
#ifndef HIPSHIFT_BLAS_LT_H
#define HIPSHIFT_BLAS_LT_H

#include "blas.h"

#include <hipblaslt/hipblaslt.h>

#endif
