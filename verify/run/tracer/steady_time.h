#pragma once

#include "verify/run/tracer/call.h"

// In a traced run the program's clocks count what it does: its readings, launches and copies. Two runs then
// read the same times, and a run at another pace shows what depends on them.
namespace hipshift::run::tracer {

bool hasSteadyTime();

/// Lets the time pass that a launch of so many threads, or a copy of so many bytes, stands for.
void passTimeFor(std::uint64_t size);

/// In nanoseconds since the run began. Each reading lets some time pass.
std::uint64_t readSteadyTime();
/// For `time()`, in seconds. Programs seed their inputs from it, so its first readings let none pass.
std::uint64_t readSteadyCalendar();

/// Notes that work was given to this stream or event. The number of polls until it finishes is a timing too,
/// and so is made steady.
void notePending(const void *handle);
/// The host has waited, so work may no longer be said to be unfinished.
void forgetPending();
/// Answers "not ready" a set number of times, and then asks `query` until the work is done.
int pollSteadily(const void *handle, const std::function<int()> &query);

/// An event stands for the time at which it was recorded.
void noteEventTime(const void *event);
std::optional<float> steadyMilliseconds(const void *start, const void *stop);

} // namespace hipshift::run::tracer
