#include "tools/measure/generated/pieces.h"

#include <fmt/format.h>

#include <array>

namespace hipshift::measure {
namespace {

using fmt::format;

/// Puts statements where only some threads get to them, or get to them twice.
std::string forSomeThreads(Writer &writer, const std::string &statements, bool isOneStatement) {
  const std::string condition =
      writer.oneOf({"t < 8", "t % 3 == 0", "t == 0", "t % 32 == 0", "t >= 20", "(t & 1) && t < 50"});
  const std::string body = isOneStatement ? statements : "{ " + statements + " }";
  return writer.oneOf({statements, statements, format("if ({}) {}", condition, body),
                       format("if ({}) {} else result += 1;", condition, body),
                       format("if ({}) result += 2; else {}", condition, body),
                       format("for (int round = 0; round < 1 + t % 2; ++round) {}", body)});
}

struct Lock {
  /// An expression that is true if it took the lock.
  std::string attempt;
  std::string release;
  std::string word;
  /// What only the holder may do.
  std::string work;
};

Lock someLock(Writer &writer) {
  const std::string slot = writer.oneOf({"0", "0", "t % 2", "t / 48"});
  const std::string word = format("s->locks[{}]", slot);
  const std::string free = writer.constant(0);
  const std::string held = writer.constant(1);
  const std::string attempt = writer.oneOf(
      {format("atomicCAS(&{}, {}, {}) == {}", word, free, held, free),
       format("!atomicCAS(&{}, {}, t + 1)", word, free),
       format("atomicExch(&{}, {}) != {}", word, held, held), format("(atomicOr(&{}, 4) & 4) == 0", word),
       format("*(volatile int *)&{0} == 0 && atomicCAS(&{0}, 0, {1}) == 0", word, held)});
  const std::string release =
      writer.oneOf({format("atomicExch(&{}, {});", word, free),
                    format("*(volatile int *)&{} = {};", word, free), format("atomicAnd(&{}, 0);", word)});
  return {writer.spell({"bool", attempt}), writer.spell({"void", "__threadfence(); " + release}) + ";", word,
          format("__threadfence(); s->totals[{0}] = s->totals[{0}] + t + 1;", slot)};
}

std::string acquisitionOf(Writer &writer, const Lock &lock) {
  const std::string label = writer.freshName();
  const std::string loop = writer.oneOf(
      {format("while (!{}) {{}}", lock.attempt), format("while (!{});", lock.attempt),
       format("do {{ }} while (!{});", lock.attempt), format("for (;;) {{ if ({}) break; }}", lock.attempt),
       format("bool has = false; while (!has) has = {};", lock.attempt),
       format("for (unsigned pause = 8; !{}; pause = min(2 * pause, 256u)) __threadfence_block();",
              lock.attempt),
       format("while (true) {{ while (*(volatile int *)&{}) {{}} if (!{}) continue; break; }}", lock.word,
              lock.attempt),
       format("{0}: if (!{1}) goto {0};", label, lock.attempt)});
  return writer.below(2) == 0 ? loop : writer.spell({"void", loop}) + ";";
}

void spinLock(Writer &writer) {
  const Lock lock = someLock(writer);
  const std::string name = writer.freshName();
  std::string use;
  bool isOneStatement = true;
  switch (writer.below(7)) {
  case 0:
    use = format("for (bool done = false; !done;) {{ if ({}) {{ {} {} done = true; }} }}", lock.attempt,
                 lock.work, lock.release);
    break;
  case 1:
    use = format("while (true) {{ if ({}) {{ {} {} break; }} }}", lock.attempt, lock.work, lock.release);
    break;
  case 2:
    use = acquisitionOf(writer, lock);
    writer.declarations += format("struct {0} {{ State *s; int t; __device__ {0}(State *s, int t) : s(s), "
                                  "t(t) {{ {1} }} __device__ ~{0}() {{ {2} }} }};\n",
                                  name, use, lock.release);
    use = format("{{ {} guard(s, t); {} }}", name, lock.work);
    break;
  case 3:
    use = acquisitionOf(writer, lock);
    writer.declarations += format("inline __device__ int {}(State *s, int t) {{ {} const int before = "
                                  "s->totals[7]; if (t == 5) {{ {} return 1; }} {} {} return before; }}\n",
                                  name, use, lock.release, lock.work, lock.release);
    use = format("result += {}(s, t);", name);
    break;
  default:
    use = format("{} {} {}", acquisitionOf(writer, lock), lock.work, lock.release);
    isOneStatement = writer.below(3) == 0;
    use = isOneStatement ? writer.spell({"void", use}) + ";" : use;
  }
  writer.device += forSomeThreads(writer, use, isOneStatement);
}

void otherLock(Writer &writer) {
  const std::string work = "__threadfence(); s->totals[0] = s->totals[0] + t; __threadfence();";
  const std::string take = writer.spell({"void", "while (atomicCAS(&s->locks[0], 0, 1) != 0) {}"});
  const std::string give = writer.spell({"void", "atomicExch(&s->locks[0], 0);"});
  const std::string ticket = writer.spell({"int", "atomicAdd(&s->locks[1], 1)"});
  writer.device += writer.oneOf(
      {format("const int ticket = {}; while (*(volatile int *)&s->locks[2] != ticket) {{}} {} "
              "atomicAdd(&s->locks[2], 1);",
              ticket, work),
       format("if (t == 0) {}; __syncthreads(); if (t == 7) {{ {} }} __syncthreads(); if (t == 0) {};", take,
              work, give),
       format(
           "if (t % 32 == 0) {}; __syncwarp(); if (t % 32 == 3) {{ {} }} __syncwarp(); if (t % 32 == 0) {};",
           take, work, give),
       format("{}; while (atomicCAS(&s->locks[1], 0, 1) != 0) {{}} {} {}; atomicExch(&s->locks[1], 0);", take,
              work, give),
       format("int seen; do {{ seen = *(volatile int *)&s->locks[0] & ~1; }} while (atomicCAS(&s->locks[0], "
              "seen, seen | 1) != seen); {} atomicAnd(&s->locks[0], ~1);",
              work)});
}

void lockFree(Writer &writer) {
  const std::string add = "int old = s->counts[0], assumed; do { assumed = old; "
                          "old = atomicCAS(&s->counts[0], assumed, assumed + t); } while (old != assumed);";
  const std::string largest =
      "int old = s->counts[1]; while (old < t) { "
      "const int was = atomicCAS(&s->counts[1], old, t); if (was == old) break; old = was; }";
  const std::string update = writer.oneOf(
      {add,
       "float left = t; while ((left = atomicExch(&s->real, atomicExch(&s->real, 0.0f) + left)) != 0.0f) {}",
       largest, "for (int next; (next = atomicAdd(&s->locks[0], 1)) < 40;) atomicAdd(&s->counts[2], next);",
       "int slot = t % 5; while (slot < 8 && atomicCAS(&s->locks[slot], 0, 1) != 0) ++slot;"});
  writer.device += forSomeThreads(writer, writer.spell({"void", update}) + ";", true);
}

void flags(Writer &writer) {
  const std::string flag = "s->locks[blockIdx.x]";
  const std::string set =
      writer.spell({"void", format("s->totals[blockIdx.x] = 9; __threadfence(); atomicExch(&{}, 1);", flag)});
  const std::string isSet =
      writer.spell({"bool", writer.oneOf({"atomicAdd(&" + flag + ", 0) != 0", "*(volatile int *)&" + flag})});
  const std::string wait =
      format("{{ while (!{}) {{}} __threadfence(); result += s->totals[blockIdx.x]; }}", isSet);
  writer.device += writer.oneOf({format("if (t == 0) {}; {}", set, wait),
                                 format("if (t == 1) {}; if (t != 1) {}", set, wait),
                                 format("if (t == 2) {}; __syncthreads(); if (t < 9) {}", set, wait),
                                 format("if (t == blockDim.x * blockDim.y - 1) {}; if (t < 4) {}", set, wait),
                                 format("bool done = t >= 12; while (!done) {{ if (*(volatile int *)&{0} == "
                                        "11 - t) {{ atomicAdd(&{0}, 1); done = true; }} }}",
                                        flag),
                                 writer.oneOf({format("if (t != 3) {} else {};", wait, set),
                                               format("if (t < 2) {} if (t == 30) {};", wait, set)})});
}

void collectives(Writer &writer) {
  const auto any = [&](const std::string &mask) {
    return writer.spell(
        {"unsigned",
         writer.oneOf({format("__shfl_xor_sync({}, t * 3, {})", mask, writer.constant(2 << writer.below(3))),
                       format("__ballot_sync({}, t % 3 == 1)", mask),
                       format("__shfl_sync({}, t, t % 32 & ~6)", mask),
                       format("__any_sync({}, t == 36)", mask),
                       format("__popc(__ballot_sync({}, t > 40)) * warpSize", mask)})});
  };
  const std::string all = "0xffffffffu";
  const std::string sum = "int sum = t; for (int step = warpSize / 2; step > 0; step /= 2) sum += "
                          "__shfl_down_sync(~0u, sum, step); if (t % 32 == 0) result += sum;";
  const std::string shuffle = writer.spell({"int", "__shfl_xor_sync(~0u, t, 1)"});
  switch (writer.below(16) / 3) {
  case 0:
    writer.device += format("result += {}; {}", any(all), sum);
    break;
  case 1:
    writer.device +=
        format("if (t % 32 < 16) result += {}; else result += 2 * {};", any("0xffffu"), any("0xffff0000u"));
    break;
  case 2:
    writer.device +=
        format("if ({}) result += {}; else result += 3 * {};",
               writer.oneOf({"t / 32 % 2", "(t >> 5) == blockIdx.x", "t < 32"}), any(all), any(all));
    break;
  case 3:
    writer.device +=
        format("if (t & 1) result += {}; else {{ result += {}; }}", any("0xaaaaaaaau"), any("0x55555555u"));
    break;
  case 4:
    writer.device += format("for (int round = 0; round <= t / 32; ++round) result += {};", any(all));
    break;
  default:
    writer.device += format("if (t & 1) result += {0}; else result += 5 * {0};", shuffle);
  }
}

void conversions(Writer &writer) {
  const std::string number =
      format("(t - 20 + s->counts[7]) * {}", writer.oneOf({"7.25f", "3e17f", "1e9f", "4000.5f"}));
  const std::string from = writer.oneOf({number, "(double)(" + number + ")", "__float2half(" + number + ")",
                                         "__float2bfloat16(" + number + ")"});
  const std::string to =
      writer.type(writer.oneOf({"long long", "unsigned long long", "size_t", "int", "unsigned",
                                "unsigned char", "signed char", "short", "unsigned short"}));
  const std::string cast =
      writer.oneOf({format("({})({})", to, from), format("static_cast<{}>({})", to, from),
                    format("{}({})", to, from), from});
  const std::string bfloat = writer.type("__nv_bfloat16");
  const std::array<Operation, 6> choices = {
      {{to, cast},
       {to, cast},
       {to, cast},
       {"int",
        format("__bfloat16_as_ushort(static_cast<{}>(0x1010001 + 0x20000 * t + s->counts[7]))", bfloat)},
       {"int", writer.oneOf({"__expf(-88.f - t % 8 - s->counts[7]) > 0",
                             "__log2f(1e-40f * (1 + t + s->counts[7])) > -140",
                             "__exp10f(-39.f - s->counts[7]) > 0"})},
       {"int", "__float_as_int(__fsqrt_rn(93600.f + t + s->counts[7]))"}}};
  const Operation &chosen = choices.at(writer.below(choices.size()));
  writer.device +=
      format("const {} converted = {}; result += converted % 1000003;", chosen.type, writer.spell(chosen));
}

void versionGuard(Writer &writer) {
  const std::string level = writer.oneOf({"600", "700", "750", "800", "900"});
  const std::string name = writer.freshName();
  writer.declarations += format("#define {} {}\n", name, level);
  writer.device +=
      format("\n#if {}\n  result += 11;\n{}#endif\n",
             writer.oneOf({"__CUDA_ARCH__ >= " + level, "defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= " + name,
                           "!(__CUDA_ARCH__ < " + level + ")", "__CUDA_ARCH_LIST__ >= " + level,
                           "CUDART_VERSION >= 11080"}),
             writer.oneOf({"", "#else\n  result += 5;\n"}));
}

void hostMemoryAndLayout(Writer &writer) {
  writer.needsManagedMemory = true;
  const std::string record = writer.freshName();
  const std::string vector = writer.type(writer.oneOf({"double4", "longlong4", "float4", "double3"}));
  writer.declarations += format("template <class V> struct {} {{ char tag; V value; }};\n", record);
  const std::string update =
      writer.oneOf({"atomicMax(&s->counts[0], t);", "atomicOr(&s->counts[1], 1 << t % 20);",
                    "atomicAdd(&s->real, 0.5f);", "atomicMin(&s->counts[2], -t);",
                    "atomicInc((unsigned *)&s->counts[3], 1000);", "atomicSub(&s->counts[4], t);"});
  writer.device += format("{}; result += sizeof({}<{}>);", writer.spell({"void", update}), record, vector);
}

void errorChecks(Writer &writer) {
  const std::string name = writer.freshName();
  const std::string failure =
      writer.oneOf({"idle<<<1, 4096>>>();", "void *huge; cudaMalloc(&huge, size_t(1) << 50);",
                    "idle<<<1, 1>>>();", "cudaSetDevice(99);"});
  const std::string success =
      writer.oneOf({"cudaDeviceSynchronize();", "idle<<<1, 1>>>();", "cudaFree(nullptr);", ""});
  writer.declarations +=
      format(fmt::runtime(writer.oneOf({"inline void {}() {{ {} }}\n", "#define {}() do {{ {} }} while (0)\n",
                                        "template <int = 0> void {}() {{ {} }}\n"})),
             name, success);
  writer.host +=
      format("{} {}(); sum += cudaPeekAtLastError() != cudaSuccess; sum += 2 * (cudaGetLastError() != "
             "cudaSuccess); sum += 4 * (cudaGetLastError() != cudaSuccess);",
             failure, name);
}

} // namespace

void writePiece(Writer &writer) {
  constexpr std::array kinds = {spinLock,    spinLock,    spinLock,     otherLock,
                                lockFree,    flags,       collectives,  collectives,
                                conversions, conversions, versionGuard, hostMemoryAndLayout,
                                errorChecks};
  kinds.at(writer.below(kinds.size()))(writer);
}

} // namespace hipshift::measure
