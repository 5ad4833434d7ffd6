/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * hipSPARSE, and cuSPARSE's int for the buffer sizes that it returns as size_t.
 */
#ifndef HIPSHIFT_SPARSE_H
#define HIPSHIFT_SPARSE_H

#include <hipsparse/hipsparse.h>
#include <stdio.h>

#ifdef __cplusplus
namespace hipshift {

/* An argument that receives a size_t, and stores it as an int when the call's statement ends. */
class size_as_int {
public:
  explicit size_as_int(int *result) : result_(result), size_(0) {}
  ~size_as_int() { *result_ = (int)size_; }
  operator size_t *() { return &size_; }

private:
  int *result_;
  size_t size_;
};

} // namespace hipshift
#endif

#endif
