/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuda::barrier, latch and the semaphores, and memcpy_async.
 */
#ifndef HIPSHIFT_CXX_BARRIER_H
#define HIPSHIFT_CXX_BARRIER_H

#include "cxx_atomic.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/semaphore>
#else

#include "async_copies.h"
#include "cxx_chrono.h"

namespace hipshift {
namespace cuda {

struct no_completion {
  HIPSHIFT_INTRINSIC void operator()() const {}
};

/* Tries until the time is up. */
template <class Duration, class Attempt> HIPSHIFT_INTRINSIC bool try_for(Duration time, Attempt attempt) {
  const auto end = std::chrono::system_clock::now() + time;
  while (!attempt())
    if (std::chrono::system_clock::now() >= end)
      return false;
  return true;
}

template <thread_scope Scope, class Completion = no_completion> class barrier {
  typedef phases<hip_scope(Scope)> Phases;
  Phases phases_;
  [[no_unique_address]] Completion completion_;

public:
  typedef uint64_t arrival_token;

  barrier() = default;
  barrier(const barrier &) = delete;
  constexpr barrier(std::ptrdiff_t count, Completion completion = Completion())
      : phases_{Phases::expecting(uint32_t(count))}, completion_(completion) {}
  friend HIPSHIFT_INTRINSIC void init(barrier *place, std::ptrdiff_t count,
                                      Completion completion = Completion()) {
    new (place) barrier(count, completion);
  }
  static constexpr std::ptrdiff_t max() { return INT_MAX; }

  HIPSHIFT_INTRINSIC arrival_token arrive(std::ptrdiff_t count = 1) {
    return phases_.arrive(uint32_t(count), false, completion_);
  }
  HIPSHIFT_INTRINSIC void arrive_and_drop() { phases_.arrive(1, true, completion_); }
  HIPSHIFT_INTRINSIC void arrive_and_wait() { wait(arrive()); }
  HIPSHIFT_INTRINSIC void wait(arrival_token &&token) const { phases_.wait(token >> 63); }
  HIPSHIFT_INTRINSIC void wait_parity(bool parity) const { phases_.wait(parity); }
  template <class Duration> HIPSHIFT_INTRINSIC bool try_wait_parity_for(bool parity, Duration time) const {
    return try_for(time, [&] { return phases_.has_ended(parity); });
  }
  template <class Duration> HIPSHIFT_INTRINSIC bool try_wait_for(arrival_token &&token, Duration time) const {
    return try_wait_parity_for(token >> 63, time);
  }
};

template <thread_scope Scope> class latch {
  atomic<std::ptrdiff_t, Scope> due_;

public:
  latch() = default;
  constexpr latch(std::ptrdiff_t count) : due_(count) {}
  static constexpr std::ptrdiff_t max() { return PTRDIFF_MAX; }

  HIPSHIFT_INTRINSIC void count_down(std::ptrdiff_t count = 1) {
    due_.fetch_sub(count, memory_order_release);
  }
  HIPSHIFT_INTRINSIC bool try_wait() const { return due_.load(memory_order_acquire) == 0; }
  HIPSHIFT_INTRINSIC void wait() const {
    while (!try_wait())
      nap();
  }
  HIPSHIFT_INTRINSIC void arrive_and_wait(std::ptrdiff_t count = 1) {
    count_down(count);
    wait();
  }
};

template <thread_scope Scope, std::ptrdiff_t Most = INT_MAX> class counting_semaphore {
  atomic<int, Scope> free_;

public:
  counting_semaphore() = default;
  constexpr counting_semaphore(std::ptrdiff_t count) : free_(int(count)) {}
  static constexpr std::ptrdiff_t max() { return Most; }

  HIPSHIFT_INTRINSIC void release(std::ptrdiff_t count = 1) {
    free_.fetch_add(int(count), memory_order_release);
  }
  HIPSHIFT_INTRINSIC bool try_acquire() {
    int seen = free_.load(memory_order_relaxed);
    while (seen > 0 && !free_.compare_exchange_strong(seen, seen - 1, memory_order_acquire)) {
    }
    return seen > 0;
  }
  HIPSHIFT_INTRINSIC void acquire() {
    while (!try_acquire())
      nap();
  }
  template <class Duration> HIPSHIFT_INTRINSIC bool try_acquire_for(Duration time) {
    return try_for(time, [&] { return try_acquire(); });
  }
};
template <thread_scope Scope> using binary_semaphore = counting_semaphore<Scope, 1>;

namespace std {
template <class Completion = no_completion> using barrier = cuda::barrier<thread_scope_system, Completion>;
template <ptrdiff_t Most = INT_MAX>
using counting_semaphore = cuda::counting_semaphore<thread_scope_system, Most>;
typedef counting_semaphore<1> binary_semaphore;
typedef cuda::latch<thread_scope_system> latch;
} // namespace std

template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  constexpr explicit aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }
};

template <class T, class Size> struct copy_alignment : std::alignment_of<T> {};
template <class Size> struct copy_alignment<void, Size> : std::integral_constant<size_t, 1> {};
template <class T, size_t Alignment>
struct copy_alignment<T, aligned_size_t<Alignment>> : std::integral_constant<size_t, Alignment> {};
template <size_t Alignment>
struct copy_alignment<void, aligned_size_t<Alignment>> : std::integral_constant<size_t, Alignment> {};

enum class async_contract_fulfillment { none, async };

/* The last argument is a barrier or a pipeline. */
template <class Group, class To, class From, class Size, class Sync>
HIPSHIFT_INTRINSIC async_contract_fulfillment memcpy_async(const Group &group, To *to, const From *from,
                                                           Size bytes, Sync &) {
  typedef typename std::conditional<std::is_same<To, From>::value, To, void>::type Element;
  copy_share<copy_alignment<Element, Size>::value>(to, from, bytes, group.thread_rank(), group.size());
  return async_contract_fulfillment::none;
}

struct lone_thread {
  static constexpr size_t thread_rank() { return 0; }
  static constexpr size_t size() { return 1; }
};
template <class To, class From, class Size, class Sync>
HIPSHIFT_INTRINSIC async_contract_fulfillment memcpy_async(To *to, const From *from, Size bytes, Sync &sync) {
  return cuda::memcpy_async(lone_thread(), to, from, bytes, sync);
}

} // namespace cuda
} // namespace hipshift

#endif

#endif
