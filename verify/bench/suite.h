#pragma once

#include <array>
#include <string_view>

namespace hipshift::bench {

/// A program of samples/bench/.
struct Benchmark {
  /// Its file's name, without .cu.
  std::string_view name;
  std::string_view title;
  std::string_view description;
  bool needsBlas = false;
  int emulatedDevices = 1;
  /// Its values have no common scale, so they are charted against the baseline's.
  bool isRelative = false;
};

inline constexpr auto suite = std::to_array<Benchmark>({
    {.name = "transfers",
     .title = "Transfers",
     .description = "Copies by size, against the link's and the memory's peak. A copy that fits the GPU's "
                    "cache can pass the latter."},
    {.name = "peers",
     .title = "Peer to peer",
     .description = "Copies between GPUs. A row is the GPU that sends, and a column the one that receives.",
     .emulatedDevices = 2},
    {.name = "stream",
     .title = "STREAM",
     .description = "Bytes read and written, over the best time of one launch."},
    {.name = "dgemm",
     .title = "DGEMM",
     .description = "Square matrices of doubles, by the vendor's BLAS and by a blocked version on all of the "
                    "CPU's cores.",
     .needsBlas = true},
    {.name = "launch_shape",
     .title = "Launch shape",
     .description =
         "The same chains of multiply-adds, by block size and by the number of threads that share them."},
    {.name = "workloads",
     .title = "Workloads",
     .description = "Four kinds of work that favour different GPUs.",
     .isRelative = true},
});

} // namespace hipshift::bench
