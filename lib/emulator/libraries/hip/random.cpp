// hipRAND's generators, on the engines of rocRAND's headers and in the order of its kernels.

#include "lib/emulator/libraries/calls/work.h"

#include <hiprand/hiprand.h>
#include <rocrand/rocrand_normal.h>
#include <rocrand/rocrand_uniform.h>

#include <array>
#include <variant>

namespace hipshift::emulator::libraries {

template <> struct Statuses<hiprandStatus_t> {
  static constexpr std::array forReasons = {HIPRAND_STATUS_NOT_INITIALIZED, HIPRAND_STATUS_OUT_OF_RANGE,
                                            HIPRAND_STATUS_TYPE_ERROR, HIPRAND_STATUS_TYPE_ERROR,
                                            HIPRAND_STATUS_LAUNCH_FAILURE};
};

namespace {

/// Each draw goes to the next engine, which keeps its state. Philox has only one.
template <class Engine> struct Engines {
  static constexpr std::uint64_t count = std::is_same_v<Engine, rocrand_state_philox4x32_10> ? 1 : 512 * 256;
  std::vector<Engine> made;
  std::uint64_t draws = 0;

  Engine &next(std::uint64_t seed, std::uint64_t offset) {
    const std::uint64_t turn = draws++ % count;
    if (turn == made.size()) {
      const std::uint64_t lane = (offset + turn) % count;
      made.push_back(turn == 0 || lane == 0 ? Engine(seed, lane, (offset + turn) / count) : fresh);
      fresh = made.back();
      fresh.discard_subsequence(1);
    }
    return made[turn];
  }

private:
  /// The engine after the last one that was made, as it starts.
  Engine fresh;
};

struct Generator : Context {
  bool fillsDevice = true;
  std::uint64_t seed = 0;
  std::uint64_t offset = 0;
  std::variant<Engines<rocrand_state_xorwow>, Engines<rocrand_state_mrg32k3a>,
               Engines<rocrand_state_philox4x32_10>>
      engines;

  void restart() {
    std::visit([](auto &kind) { kind = {}; }, engines);
  }
};

template <bool fillsDevice> void createGenerator(hiprandGenerator_t *handle, hiprandRngType_t type) {
  auto &generator = create<Generator>(handle);
  generator.fillsDevice = fillsDevice;
  if (type == HIPRAND_RNG_PSEUDO_MRG32K3A) {
    generator.engines.emplace<1>();
  } else if (type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10) {
    generator.engines.emplace<2>();
  } else if (type != HIPRAND_RNG_PSEUDO_DEFAULT && type != HIPRAND_RNG_PSEUDO_XORWOW) {
    lack("hipRAND's generators other than XORWOW, MRG32k3a and Philox");
  }
}

template <std::uint64_t Generator::*setting>
void restartWith(const Held<Generator> &generator, std::uint64_t value) {
  (*generator).*setting = value;
  generator->restart();
}

void setOrdering(const Held<Generator> &generator, hiprandOrdering_t ordering) {
  require(ordering != HIPRAND_ORDERING_QUASI_DEFAULT);
  if (ordering == HIPRAND_ORDERING_PSEUDO_DYNAMIC)
    lack("hipRAND's dynamic ordering");
  generator->restart();
}

/// `draw` makes one value or two from an engine.
template <class T, class Draw>
void generate(const Held<Generator> &generator, T *start, std::size_t count, Draw draw) {
  const Shape all{static_cast<Index>(count)};
  const Array target(start);
  const Data drawn = Data::made(target.type, all.rows + 1);
  std::visit(
      [&](auto &engines) {
        for (T *next = static_cast<T *>(drawn.start), *end = next + count; next < end;)
          next = std::ranges::copy(draw(&engines.next(generator->seed, generator->offset)), next).out;
      },
      generator->engines);
  if (generator->fillsDevice)
    submit(generator->stream, {out("the output", target, all)}, [=](Index) { target.unpack(drawn, all); });
  else
    target.unpack(drawn, all);
}

template <class T> void uniform(const Held<Generator> &generator, T *start, std::size_t count) {
  generate(generator, start, count, [](auto *engine) {
    if constexpr (std::is_integral_v<T>)
      return std::array{rocrand(engine)};
    else if constexpr (std::is_same_v<T, float>)
      return std::array{rocrand_uniform(engine)};
    else
      return std::array{rocrand_uniform_double(engine)};
  });
}

template <bool isLog, class T>
void normal(const Held<Generator> &generator, T *start, std::size_t count, T mean, T deviation) {
  const auto shaped = [&](auto pair) {
    std::array<T, 2> values = {mean + deviation * pair.x, mean + deviation * pair.y};
    for (T &value : values)
      value = isLog ? std::exp(value) : value;
    return values;
  };
  generate(generator, start, count, [&](auto *engine) {
    if constexpr (std::is_same_v<T, float>)
      return shaped(rocrand_normal2(engine));
    else
      return shaped(rocrand_normal_double2(engine));
  });
}

void refuseForPseudorandom(const Held<Generator> & /*generator*/, auto... /*arguments*/) {
  throw Refusal{Why::NotSupported};
}

} // namespace

// clang-format off
EXPORT(randCreateGenerator, createGenerator<true>)
EXPORT(randCreateGeneratorHost, createGenerator<false>)
EXPORT(randDestroyGenerator, destroy<Generator>)
EXPORT(randSetStream, setStream<Generator>)
EXPORT(randSetPseudoRandomGeneratorSeed, restartWith<&Generator::seed>)
EXPORT(randSetGeneratorOffset, restartWith<&Generator::offset>)
EXPORT(randSetGeneratorOrdering, setOrdering)
EXPORT(randGenerateSeeds, ignoreSetting<Generator>)
EXPORT(randSetQuasiRandomGeneratorDimensions, refuseForPseudorandom)
EXPORT(randGenerateLongLong, refuseForPseudorandom)
EXPORT(randGenerate, uniform) EXPORT(randGenerateUniform, uniform) EXPORT(randGenerateUniformDouble, uniform)
EXPORT(randGenerateNormal, normal<false>) EXPORT(randGenerateNormalDouble, normal<false>)
EXPORT(randGenerateLogNormal, normal<true>) EXPORT(randGenerateLogNormalDouble, normal<true>)
// clang-format on

} // namespace hipshift::emulator::libraries
