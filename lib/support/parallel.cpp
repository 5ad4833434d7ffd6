#include "lib/support/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include <sched.h>

namespace hipshift {

unsigned availableCores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void parallelFor(std::size_t count, unsigned jobs, const std::function<void(std::size_t)> &work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::min<std::size_t>(count, std::max(jobs, 1U)));
  for (std::future<void> &worker : workers)
    worker = std::async(std::launch::async, [&] {
      for (std::size_t index = next++; index < count; index = next++)
        work(index);
    });
  for (std::future<void> &worker : workers)
    worker.get();
}

} // namespace hipshift
