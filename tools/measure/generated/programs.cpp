#include "tools/measure/generated/programs.h"

#include "tools/measure/generated/pieces.h"

#include <fmt/format.h>

namespace hipshift::measure {
namespace {

constexpr std::string_view common = R"(#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cstdio>
#include <cstring>

struct State { int locks[8]; volatile int totals[8]; int counts[8]; float real; unsigned long long results; };
static __global__ void idle() {}

inline State *zeroedStates(bool isManaged) {
  State *states;
#ifdef SOME_ARE_MANAGED
  if (isManaged) cudaMallocManaged(&states, 3 * sizeof(State)); else
#endif
  cudaMalloc(&states, 3 * sizeof(State));
  cudaMemset(states, 0, 3 * sizeof(State));
  return states;
}

inline unsigned long long sumOf(State *states) {
  State host[3];
  unsigned long long sum = cudaMemcpy(host, states, sizeof host, cudaMemcpyDeviceToHost);
  for (const State &state : host) {
    sum = 31 * sum + state.results + (long long)(2 * state.real);
    for (int i = 0; i < 8; ++i) sum = 7 * sum + state.totals[i] + state.counts[i];
  }
  return sum;
}
)";

/// Returns whether it needs managed memory.
bool writeProgram(const fs::path &folder, const Program &program) {
  const std::string name = program.name();
  Writer choices(program.seed, name, false);
  std::string declarations;
  std::string otherUnit;
  std::string device;
  std::string host;
  bool isManaged = false;
  for (std::size_t piece = 0, count = 1 + choices.below(3); piece < count; ++piece) {
    Writer writer(choices.below(1U << 31U), fmt::format("{}_{}", name, piece), program.isPlain);
    writePiece(writer);
    if ((program.pieces >> piece & 1U) == 0)
      continue;
    declarations += writer.declarations;
    otherUnit += writer.otherUnit;
    device += fmt::format("  {{ State *s = states + {}; unsigned long long result = 0;\n    {}\n    "
                          "atomicAdd(&s->results, result * (t + 1)); }}\n",
                          piece, writer.device);
    host += writer.host.empty() ? "" : "  { " + writer.host + " }\n";
    isManaged = isManaged || writer.needsManagedMemory;
  }
  const std::string shape = choices.oneOf({"32", "64", "96", "128", "dim3(16, 4)", "dim3(32, 3)"});
  writeFile(folder / (name + ".cuh"), declarations);
  writeFile(folder / (name + "_other.cuh"), fmt::format("#include \"{}.cuh\"\n{}", name, otherUnit));
  writeFile(
      folder / (name + "_main.cuh"),
      fmt::format("#include \"{0}.cuh\"\n__global__ void {0}_kernel(State *states) {{\n  const int t = "
                  "threadIdx.x{1};\n{2}}}\n\n"
                  "void {0}() {{\n  State *states = zeroedStates({3});\n  {0}_kernel<<<{4}, {5}>>>(states);\n"
                  "  unsigned long long sum = sumOf(states);\n{6}  printf(\"{0} %llu\\n\", sum);\n  "
                  "fflush(stdout);\n}}\n",
                  name, shape.starts_with("dim3") ? " + blockDim.x * threadIdx.y" : "", device, isManaged,
                  1 + choices.below(2), shape, host));
  return isManaged;
}

} // namespace

std::string Program::name() const { return fmt::format("p{}", seed); }

void writeProject(const fs::path &folder, const std::vector<Program> &programs) {
  std::string main = "#include \"common.cuh\"\n";
  std::string other = main;
  std::string calls;
  bool someAreManaged = false;
  for (const Program &program : programs) {
    someAreManaged = writeProgram(folder, program) || someAreManaged;
    main += fmt::format("#include \"{}_main.cuh\"\n", program.name());
    other += fmt::format("#include \"{}_other.cuh\"\n", program.name());
    calls += fmt::format("  if (isNamed(\"{0}\")) {0}();\n", program.name());
  }
  writeFile(folder / "common.cuh",
            (someAreManaged ? "#define SOME_ARE_MANAGED\n" : "") + std::string(common));
  writeFile(folder / "other.cu", other);
  writeFile(
      folder / "main.cu",
      fmt::format("{}\nint main(int count, char **names) {{\n  auto isNamed = [&](const char *name) {{\n"
                  "    for (int i = 1; i < count; ++i) if (!strcmp(names[i], name)) return true;\n"
                  "    return count == 1;\n  }};\n{}}}\n",
                  main, calls));
  const std::string level =
      Writer(programs.front().seed, "", false)
          .oneOf({"", " -arch=sm_70", " -arch=sm_75", " -arch=sm_80", " -arch=sm_86", " -arch=sm_90"});
  writeFile(folder / "Makefile",
            fmt::format("programs: main.cu other.cu\n\tnvcc -O2 -rdc=true{} $^ -o $@\n", level));
}

} // namespace hipshift::measure
