/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuda::atomic and atomic_ref, for objects of up to 8 bytes.
 */
#ifndef HIPSHIFT_CXX_ATOMIC_H
#define HIPSHIFT_CXX_ATOMIC_H

#include "cxx.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/atomic>
#else

#include <atomic>

#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_SCOPED(scope, on_device, on_host, ...)                                                      \
  __hip_atomic_##on_device(__VA_ARGS__, hip_scope(scope))
#define HIPSHIFT_NOT_WEAK
#else
#define HIPSHIFT_NOT_WEAK false,
#define HIPSHIFT_SCOPED(scope, on_device, on_host, ...) __atomic_##on_host(__VA_ARGS__)
#endif
#define HIPSHIFT_ORDER memory_order order = memory_order_seq_cst

namespace hipshift {
namespace cuda {

enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10
};

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

/* The values of __HIP_MEMORY_SCOPE_SYSTEM and its relatives, which a host compiler lacks. */
constexpr int hip_scope(thread_scope scope) { return scope == thread_scope_thread ? 1 : 5 - scope; }

HIPSHIFT_INTRINSIC void nap() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_s_sleep(1);
#endif
}

HIPSHIFT_INTRINSIC void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
#ifdef __HIP_DEVICE_COMPILE__
  if (order != memory_order_relaxed && scope != thread_scope_thread)
    scope == thread_scope_block    ? __threadfence_block()
    : scope == thread_scope_device ? __threadfence()
                                   : __threadfence_system();
#else
  (void)scope, ::std::atomic_thread_fence(order);
#endif
}

/* `Place` says where the object is. */
template <class T, thread_scope Scope, class Place> class atomic_operations : protected Place {
  typedef typename intrinsics::Word<sizeof(T)>::type Word;
  typedef typename std::conditional<std::is_pointer<T>::value, std::ptrdiff_t, T>::type Step;
  typedef std::integral_constant<bool, std::is_floating_point<T>::value> IsFloat;
  /* The object may be in the host's memory, and over PCIe only integer sums, exchanges and comparisons are
   * atomic. */
#if defined(__gfx942__) || defined(__gfx950__) || defined(__GFX12__)
  static constexpr bool is_native = Scope != thread_scope_system;
#else
  static constexpr bool is_native = false;
#endif
  typedef std::integral_constant<bool, std::is_integral<T>::value && is_native> IsNative;

  HIPSHIFT_INTRINSIC Word *word() const { return (Word *)this->address(); }
  static HIPSHIFT_INTRINSIC T from(Word bits) { return intrinsics::reinterpret<T>(bits); }
  static constexpr memory_order on_failure(memory_order order) {
    return order == memory_order_release   ? memory_order_relaxed
           : order == memory_order_acq_rel ? memory_order_acquire
                                           : order;
  }
  template <class Next> HIPSHIFT_INTRINSIC T update(Next next, memory_order order) const {
    T old = load(memory_order_relaxed);
    while (!compare_exchange_strong(old, next(old), order, memory_order_relaxed)) {
    }
    return old;
  }
  template <class U> static constexpr Word scaled(U *, Step step) { return Word(step) * sizeof(U); }
  template <class U> static constexpr Word scaled(U, Step step) { return Word(step); }
  HIPSHIFT_INTRINSIC T add(Step step, memory_order order, std::false_type) const {
    return from(HIPSHIFT_SCOPED(Scope, fetch_add, fetch_add, word(), scaled(T(), step), int(order)));
  }
  HIPSHIFT_INTRINSIC T add(Step step, memory_order order, std::true_type) const {
#ifdef __HIP_DEVICE_COMPILE__
    if (is_native)
      return __hip_atomic_fetch_add((T *)word(), step, int(order), hip_scope(Scope));
#endif
    return update([step](T old) { return old + step; }, order);
  }

#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_NATIVE(name)                                                                                \
  HIPSHIFT_INTRINSIC T name(T value, memory_order order, std::true_type) const {                             \
    return __hip_atomic_##name((T *)word(), value, int(order), hip_scope(Scope));                            \
  }
#else
#define HIPSHIFT_NATIVE(name)
#endif
#define HIPSHIFT_COMBINE(name, result)                                                                       \
private:                                                                                                     \
  HIPSHIFT_NATIVE(name)                                                                                      \
  HIPSHIFT_INTRINSIC T name(T value, memory_order order, bool) const {                                       \
    return update([value](T old) { return T(result); }, order);                                              \
  }                                                                                                          \
                                                                                                             \
public:                                                                                                      \
  HIPSHIFT_INTRINSIC T name(T value, HIPSHIFT_ORDER) const { return name(value, order, IsNative()); }
  HIPSHIFT_COMBINE(fetch_and, old &value)
  HIPSHIFT_COMBINE(fetch_or, old | value)
  HIPSHIFT_COMBINE(fetch_xor, old ^ value)
  HIPSHIFT_COMBINE(fetch_min, value < old ? value : old)
  HIPSHIFT_COMBINE(fetch_max, old < value ? value : old)
#undef HIPSHIFT_COMBINE
#undef HIPSHIFT_NATIVE

public:
  atomic_operations() = default;
  template <class Given> constexpr explicit atomic_operations(Given &given) : Place(given) {}
  typedef T value_type;
  static constexpr bool is_always_lock_free = true;
  constexpr bool is_lock_free() const { return true; }

  HIPSHIFT_INTRINSIC T load(HIPSHIFT_ORDER) const {
    return from(HIPSHIFT_SCOPED(Scope, load, load_n, word(), int(order)));
  }
  HIPSHIFT_INTRINSIC void store(T value, HIPSHIFT_ORDER) const {
    HIPSHIFT_SCOPED(Scope, store, store_n, word(), intrinsics::bits_of(value), int(order));
  }
  HIPSHIFT_INTRINSIC T exchange(T value, HIPSHIFT_ORDER) const {
    return from(HIPSHIFT_SCOPED(Scope, exchange, exchange_n, word(), intrinsics::bits_of(value), int(order)));
  }
  HIPSHIFT_INTRINSIC bool compare_exchange_strong(T &expected, T value, memory_order order,
                                                  memory_order otherwise) const {
    Word found = intrinsics::bits_of(expected);
    const bool was_equal =
        HIPSHIFT_SCOPED(Scope, compare_exchange_strong, compare_exchange_n, word(), &found,
                        intrinsics::bits_of(value), HIPSHIFT_NOT_WEAK int(order), int(otherwise));
    if (!was_equal)
      expected = from(found);
    return was_equal;
  }
  HIPSHIFT_INTRINSIC bool compare_exchange_strong(T &expected, T value, HIPSHIFT_ORDER) const {
    return compare_exchange_strong(expected, value, order, on_failure(order));
  }
  template <class... Orders>
  HIPSHIFT_INTRINSIC bool compare_exchange_weak(T &expected, T value, Orders... orders) const {
    return compare_exchange_strong(expected, value, orders...);
  }
  HIPSHIFT_INTRINSIC T fetch_add(Step step, HIPSHIFT_ORDER) const { return add(step, order, IsFloat()); }
  HIPSHIFT_INTRINSIC T fetch_sub(Step step, HIPSHIFT_ORDER) const {
    return fetch_add(negated(step, IsFloat()), order);
  }

  HIPSHIFT_INTRINSIC void wait(T old, HIPSHIFT_ORDER) const {
    while (intrinsics::bits_of(load(order)) == intrinsics::bits_of(old))
      nap();
  }
  HIPSHIFT_INTRINSIC void notify_one() const {}
  HIPSHIFT_INTRINSIC void notify_all() const {}

  HIPSHIFT_INTRINSIC operator T() const { return load(); }
  HIPSHIFT_INTRINSIC T operator++(int) const { return fetch_add(1); }
  HIPSHIFT_INTRINSIC T operator--(int) const { return fetch_sub(1); }
  HIPSHIFT_INTRINSIC T operator++() const { return *this += 1; }
  HIPSHIFT_INTRINSIC T operator--() const { return *this -= 1; }
  HIPSHIFT_INTRINSIC T operator+=(Step step) const { return T(fetch_add(step) + step); }
  HIPSHIFT_INTRINSIC T operator-=(Step step) const { return T(fetch_sub(step) - step); }
  HIPSHIFT_INTRINSIC T operator&=(T value) const { return T(fetch_and(value) & value); }
  HIPSHIFT_INTRINSIC T operator|=(T value) const { return T(fetch_or(value) | value); }
  HIPSHIFT_INTRINSIC T operator^=(T value) const { return T(fetch_xor(value) ^ value); }

private:
  static constexpr Step negated(Step step, std::true_type) { return -step; }
  static constexpr Step negated(Step step, std::false_type) { return Step(0 - Word(step)); }
};

template <class T> struct held {
  held() = default;
  constexpr held(T value) : value_(value) {}
  held(const held &) = delete;
  constexpr T *address() const { return &value_; }
  alignas(sizeof(T)) mutable T value_;
};

template <class T> struct referred {
  constexpr explicit referred(T &object) : address_(&object) {}
  constexpr T *address() const { return address_; }
  T *address_;
};

template <class T, thread_scope Scope = thread_scope_system>
struct atomic : atomic_operations<T, Scope, held<T>> {
  atomic() = default;
  constexpr atomic(T value) : atomic_operations<T, Scope, held<T>>(value) {}
  HIPSHIFT_INTRINSIC T operator=(T value) { return this->store(value), value; }
};

template <class T, thread_scope Scope = thread_scope_system>
struct atomic_ref : atomic_operations<typename std::remove_cv<T>::type, Scope, referred<T>> {
  static constexpr std::size_t required_alignment = sizeof(T);
  constexpr explicit atomic_ref(T &object)
      : atomic_operations<typename std::remove_cv<T>::type, Scope, referred<T>>(object) {}
  HIPSHIFT_INTRINSIC T operator=(T value) const { return this->store(value), value; }
};

namespace std {

template <class T> using atomic = cuda::atomic<T>;
template <class T> using atomic_ref = cuda::atomic_ref<T>;
typedef atomic<bool> atomic_bool;
typedef atomic<int> atomic_int;
typedef atomic<unsigned> atomic_uint;
typedef atomic<unsigned long long> atomic_ullong;
typedef atomic<size_t> atomic_size_t;
HIPSHIFT_INTRINSIC void atomic_thread_fence(memory_order order) {
  cuda::atomic_thread_fence(order, thread_scope_system);
}

struct atomic_flag : private atomic<unsigned> {
  atomic_flag() = default;
  constexpr atomic_flag(bool is_set) : cuda::atomic<unsigned>(is_set) {}
  HIPSHIFT_INTRINSIC bool test(HIPSHIFT_ORDER) const { return load(order); }
  HIPSHIFT_INTRINSIC bool test_and_set(HIPSHIFT_ORDER) { return exchange(1, order); }
  HIPSHIFT_INTRINSIC void clear(HIPSHIFT_ORDER) { store(0, order); }
  using cuda::atomic<unsigned>::notify_all;
  using cuda::atomic<unsigned>::notify_one;
  using cuda::atomic<unsigned>::wait;
};

} // namespace std
} // namespace cuda
} // namespace hipshift

#undef HIPSHIFT_ORDER
#undef HIPSHIFT_NOT_WEAK
#undef HIPSHIFT_SCOPED

#endif

#endif
