/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Registers as plain bits, and what the other parts of ptx.h share.
 */
#ifndef HIPSHIFT_PTX_REGISTERS_H
#define HIPSHIFT_PTX_REGISTERS_H

#include "warp.h"

#include <stdint.h>
#include <type_traits>

#define HIPSHIFT_PTX __device__ __forceinline__

namespace hipshift {
namespace ptx {

template <int Bytes> struct sized;
template <> struct sized<1> {
  typedef uint8_t type;
};
template <> struct sized<2> {
  typedef uint16_t type;
};
template <> struct sized<4> {
  typedef uint32_t type;
};
template <> struct sized<8> {
  typedef uint64_t type;
};
template <class T> using bits = typename sized<sizeof(T)>::type;
template <class T> constexpr unsigned width_of() { return 8 * sizeof(T); }
template <class T> constexpr T highest() { return T(bits<T>(~0ull) >> std::is_signed<T>::value); }
template <class T> constexpr T lowest() { return T(~highest<T>()); }

/* The same bits as another type. */
template <class To, class From> HIPSHIFT_PTX To as(From value) { return __builtin_bit_cast(To, value); }

/* An asm statement's output, which reaches the program's variable when the statement ends. */
template <class T> class out_reg {
public:
  template <class Variable> HIPSHIFT_PTX out_reg(Variable &variable) : variable_((void *)&variable) {
    static_assert(sizeof variable == sizeof(T), "the operand's size does not match its constraint");
    __builtin_memcpy(&value_, variable_, sizeof(T));
  }
  HIPSHIFT_PTX ~out_reg() { __builtin_memcpy(variable_, &value_, sizeof(T)); }
  HIPSHIFT_PTX void operator=(const out_reg &other) { value_ = other.value_; }
  template <class Value> HIPSHIFT_PTX void operator=(const Value &value) { value_ = T(value); }
  HIPSHIFT_PTX operator T() const { return value_; }

private:
  void *variable_;
  T value_;
};

/* A 64-bit operand may be an integer or a pointer. */
struct in64 {
  template <class T> HIPSHIFT_PTX in64(const T &operand) : value(uint64_t(operand)) {}
  HIPSHIFT_PTX operator uint64_t() const { return value; }
  uint64_t value;
};
template <class T> HIPSHIFT_PTX void assign(T &variable, uint64_t value) { variable = T(value); }

typedef _Float16 f16x2 __attribute__((ext_vector_type(2)));
template <class T, int Count> using vec = T __attribute__((ext_vector_type(Count)));
template <class T, class... Parts> HIPSHIFT_PTX vec<T, sizeof...(Parts)> pack(const Parts &...parts) {
  return vec<T, sizeof...(Parts)>{T(parts)...};
}
template <class Part, class T> HIPSHIFT_PTX vec<Part, sizeof(T) / sizeof(Part)> split(T value) {
  return as<vec<Part, sizeof(T) / sizeof(Part)>>(value);
}

} // namespace ptx
} // namespace hipshift

#endif
