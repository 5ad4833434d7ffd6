/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * ROCm's handles are mostly `void *`. These are a type each, for programs that overload or specialise on
 * them.
 */
#ifndef HIPSHIFT_HANDLES_H
#define HIPSHIFT_HANDLES_H

typedef struct hipshiftBlasContext *hipshiftBlasHandle_t;
typedef struct hipshiftBlasLtContext *hipshiftBlasLtHandle_t;
typedef struct hipshiftSolverDnContext *hipshiftSolverDnHandle_t;
typedef struct hipshiftSolverDnParams *hipshiftSolverDnParams_t;
typedef struct hipshiftSolverSpContext *hipshiftSolverSpHandle_t;
typedef struct hipshiftGesvdjInfo *hipshiftGesvdjInfo_t;
typedef struct hipshiftSyevjInfo *hipshiftSyevjInfo_t;
typedef struct hipshiftSparseContext *hipshiftSparseHandle_t;
typedef struct hipshiftSparseMatDescr *hipshiftSparseMatDescr_t;
typedef struct hipshiftSparseDnMatDescr *hipshiftSparseDnMatDescr_t;
typedef struct hipshiftSparseDnVecDescr *hipshiftSparseDnVecDescr_t;
typedef struct hipshiftSparseSpVecDescr *hipshiftSparseSpVecDescr_t;
typedef const struct hipshiftSparseDnMatDescr *hipshiftSparseConstDnMatDescr_t;
typedef const struct hipshiftSparseDnVecDescr *hipshiftSparseConstDnVecDescr_t;
typedef const struct hipshiftSparseSpVecDescr *hipshiftSparseConstSpVecDescr_t;

#endif
