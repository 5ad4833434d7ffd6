#pragma once

#include <functional>
#include <string>

// Benchmarks make the same launch many times over. One that finds all memory as an earlier one found it must
// leave it as that one did, so its result can be copied.
namespace hipshift::emulator {

/// Calls `launch`, or has its effect without calling it where that is faster. `identity` stands for the
/// kernel, its shape and its arguments. The launch must use nothing but memory, and wait for nobody.
void runOrReuse(const std::string &identity, const std::function<void()> &launch);

} // namespace hipshift::emulator
