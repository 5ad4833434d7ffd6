/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuda::pipeline. Copies are done at once, so a thread's own pipeline has nothing to do.
 */
#ifndef HIPSHIFT_CXX_PIPELINE_H
#define HIPSHIFT_CXX_PIPELINE_H

#include "async_copies.h"
#include "cxx_barrier.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/pipeline>
#else

namespace hipshift {
namespace cuda {

enum class pipeline_role { producer, consumer };

template <thread_scope Scope> struct pipeline_stage {
  phases<hip_scope(Scope)> produced, consumed;
};

template <thread_scope Scope, uint8_t Stages> struct pipeline_shared_state {
  pipeline_stage<Scope> stages[Stages];
  atomic<uint32_t, Scope> members;
};

template <thread_scope Scope> class pipeline {
public:
  template <uint8_t Stages>
  HIPSHIFT_INTRINSIC explicit pipeline(pipeline_shared_state<Scope, Stages> *state)
      : stages_(state->stages), members_(&state->members), count_(Stages) {}
  HIPSHIFT_INTRINSIC pipeline(pipeline &&other)
      : stages_(other.stages_), members_(other.members_), count_(other.count_), head_(other.head_),
        tail_(other.tail_) {
    other.members_ = nullptr;
  }
  HIPSHIFT_INTRINSIC ~pipeline() { quit(); }

  /* In the first round this waits for the phase before the first, which counts as ended. */
  HIPSHIFT_INTRINSIC void producer_acquire() { stages_[head_ % count_].consumed.wait(head_ < count_); }
  HIPSHIFT_INTRINSIC void producer_commit() { stages_[advance(head_)].produced.arrive(); }
  HIPSHIFT_INTRINSIC void consumer_wait() { stages_[tail_ % count_].produced.wait(tail_ >= count_); }
  HIPSHIFT_INTRINSIC void consumer_release() { stages_[advance(tail_)].consumed.arrive(); }
  template <class Duration> HIPSHIFT_INTRINSIC bool consumer_wait_for(Duration time) {
    return try_for(time, [&] { return stages_[tail_ % count_].produced.has_ended(tail_ >= count_); });
  }
  /* Whether the caller was the last to use the shared state. */
  HIPSHIFT_INTRINSIC bool quit() {
    const bool is_last = members_ != nullptr && members_->fetch_sub(1, memory_order_acq_rel) == 1;
    members_ = nullptr;
    return is_last;
  }

private:
  /* A place counts through two rounds of the stages, which tells the phase too. */
  HIPSHIFT_INTRINSIC unsigned advance(unsigned &place) const {
    const unsigned stage = place % count_;
    place = (place + 1) % (2 * count_);
    return stage;
  }

  pipeline_stage<Scope> *stages_;
  atomic<uint32_t, Scope> *members_;
  unsigned count_, head_ = 0, tail_ = 0;
};

template <> class pipeline<thread_scope_thread> {
public:
  HIPSHIFT_INTRINSIC void producer_acquire() {}
  HIPSHIFT_INTRINSIC void producer_commit() {}
  HIPSHIFT_INTRINSIC void consumer_wait() {}
  HIPSHIFT_INTRINSIC void consumer_release() {}
  template <class Duration> HIPSHIFT_INTRINSIC bool consumer_wait_for(Duration) { return true; }
  HIPSHIFT_INTRINSIC bool quit() { return true; }
};

HIPSHIFT_INTRINSIC pipeline<thread_scope_thread> make_pipeline() { return {}; }
template <uint8_t Prior>
HIPSHIFT_INTRINSIC void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &) {}
template <class Barrier>
HIPSHIFT_INTRINSIC void pipeline_producer_commit(pipeline<thread_scope_thread> &, Barrier &) {}

template <class Group, thread_scope Scope, uint8_t Stages>
HIPSHIFT_INTRINSIC pipeline<Scope> start_pipeline(const Group &group,
                                                  pipeline_shared_state<Scope, Stages> *state,
                                                  uint32_t producers, uint32_t consumers) {
  if (group.thread_rank() == 0) {
    for (pipeline_stage<Scope> &stage : state->stages)
      stage = {{stage.produced.expecting(producers)}, {stage.consumed.expecting(consumers)}};
    state->members.store(group.size(), memory_order_relaxed);
  }
  group.sync();
  return pipeline<Scope>(state);
}

template <class Group, thread_scope Scope, uint8_t Stages>
HIPSHIFT_INTRINSIC pipeline<Scope> make_pipeline(const Group &group,
                                                 pipeline_shared_state<Scope, Stages> *state) {
  return start_pipeline(group, state, group.size(), group.size());
}

template <class Group, thread_scope Scope, uint8_t Stages>
HIPSHIFT_INTRINSIC pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, size_t producers) {
  return start_pipeline(group, state, producers, group.size() - producers);
}

template <class Group, thread_scope Scope, uint8_t Stages>
HIPSHIFT_INTRINSIC pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, pipeline_role role) {
  if (group.thread_rank() == 0)
    state->members.store(0, memory_order_relaxed);
  group.sync();
  state->members.fetch_add(role == pipeline_role::producer, memory_order_relaxed);
  group.sync();
  return cuda::make_pipeline(group, state,
                             group.thread_rank() == 0 ? state->members.load(memory_order_relaxed) : 0);
}

} // namespace cuda
} // namespace hipshift

#endif

#endif
