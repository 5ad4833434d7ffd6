/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * hipSOLVER, with the libraries that cuSOLVER's headers bring along.
 */
#ifndef HIPSHIFT_SOLVER_H
#define HIPSHIFT_SOLVER_H

#include "blas.h"
#include "sparse.h"

#include <hipsolver/hipsolver.h>

#endif
