/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Reductions, scans and copies over the groups of groups.h, which includes this on AMD.
 */
#ifndef HIPSHIFT_GROUP_ALGORITHMS_H
#define HIPSHIFT_GROUP_ALGORITHMS_H

namespace hipshift {
namespace cooperative_groups {

#define HIPSHIFT_GROUP_OPERATION(name, result)                                                               \
  template <class T> struct name {                                                                           \
    HIPSHIFT_GROUP T operator()(T a, T b) const { return result; }                                           \
  };
HIPSHIFT_GROUP_OPERATION(plus, a + b)
HIPSHIFT_GROUP_OPERATION(less, b < a ? b : a)
HIPSHIFT_GROUP_OPERATION(greater, a < b ? b : a)
HIPSHIFT_GROUP_OPERATION(bit_and, a &b)
HIPSHIFT_GROUP_OPERATION(bit_or, a | b)
HIPSHIFT_GROUP_OPERATION(bit_xor, a ^ b)
#undef HIPSHIFT_GROUP_OPERATION

template <class Group, class T, class Combine = plus<T>>
HIPSHIFT_GROUP T inclusive_scan(const Group &group, T value, Combine combine = Combine()) {
  for (unsigned delta = 1; delta < group.size(); delta *= 2) {
    const T before = group.shfl_up(value, delta);
    if (group.thread_rank() >= delta)
      value = combine(value, before);
  }
  return value;
}

template <class Group, class T, class Combine = plus<T>>
HIPSHIFT_GROUP T exclusive_scan(const Group &group, T value, Combine combine = Combine()) {
  const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : before;
}

template <class T, class Combine>
HIPSHIFT_GROUP T reduce(const coalesced_group &group, T value, Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

template <unsigned Size, class T, class Combine>
HIPSHIFT_GROUP T reduce(const warp_tile<Size> &tile, T value, Combine combine) {
  for (unsigned bits = Size / 2; bits > 0; bits /= 2)
    value = combine(value, tile.shfl_xor(value, bits));
  return value;
}

template <unsigned Size, class T, class Combine>
HIPSHIFT_GROUP T reduce(const wide_tile<Size> &tile, T value, Combine combine) {
  return tile.fold(reduce(warp_tile<warp_size>(0, 1), value, combine), Size / warp_size, combine);
}

template <unsigned Size, class Parent, class T, class Combine = plus<T>>
HIPSHIFT_GROUP typename std::enable_if<(Size > warp_size), T>::type
inclusive_scan(const thread_block_tile<Size, Parent> &tile, T value, Combine combine = Combine()) {
  const warp_tile<warp_size> warp(0, 1);
  const unsigned warps_before = tile.thread_rank() / warp_size;
  value = inclusive_scan(warp, value, combine);
  const T before = tile.fold(warp.shfl(value, warp_size - 1), warps_before, combine);
  return warps_before == 0 ? value : combine(value, before);
}

template <unsigned Size, class Parent, class T, class Combine = plus<T>>
HIPSHIFT_GROUP typename std::enable_if<(Size > warp_size), T>::type
exclusive_scan(const thread_block_tile<Size, Parent> &tile, T value, Combine combine = Combine()) {
  const warp_tile<warp_size> warp(0, 1);
  const unsigned warps_before = tile.thread_rank() / warp_size;
  value = inclusive_scan(warp, value, combine);
  const T before = tile.fold(warp.shfl(value, warp_size - 1), warps_before, combine);
  const T within = warp.shfl_up(value, 1);
  if (lane_id() == 0)
    return warps_before == 0 ? T() : before;
  return warps_before == 0 ? within : combine(within, before);
}

template <class Group, class Function, class... Arguments>
HIPSHIFT_GROUP void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0)
    function(static_cast<Arguments &&>(arguments)...);
}

/* The copy is done at once; `wait` makes it visible to the group. */
template <class Group, class T>
HIPSHIFT_GROUP void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
  const size_t piece = alignof(typename std::conditional<std::is_void<T>::value, char, T>::type);
  for (size_t at = group.thread_rank() * piece; at < bytes; at += group.size() * piece)
    if (at + piece <= bytes)
      __builtin_memcpy(__builtin_assume_aligned((char *)to + at, piece),
                       __builtin_assume_aligned((const char *)from + at, piece), piece);
    else
      for (size_t byte = at; byte < bytes; ++byte)
        ((char *)to)[byte] = ((const char *)from)[byte];
}
template <class Group, class T>
HIPSHIFT_GROUP void memcpy_async(const Group &group, T *to, size_t room, const T *from, size_t count) {
  memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}
template <class Group> HIPSHIFT_GROUP void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> HIPSHIFT_GROUP void wait_prior(const Group &group) { group.sync(); }

} // namespace cooperative_groups
} // namespace hipshift

#endif
