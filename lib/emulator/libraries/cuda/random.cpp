// cuRAND's generators. The toolkit's own library has each of them for the host, with the same numbers and no
// need of a GPU, so that one draws them and judges the arguments.

#include "lib/emulator/libraries/calls/work.h"

#include <curand.h>

#include <array>
#include <cstring>
#include <dlfcn.h>

namespace hipshift::emulator::libraries {

template <> struct Statuses<curandStatus_t> {
  static constexpr std::array forReasons = {CURAND_STATUS_NOT_INITIALIZED, CURAND_STATUS_OUT_OF_RANGE,
                                            CURAND_STATUS_TYPE_ERROR, CURAND_STATUS_TYPE_ERROR,
                                            CURAND_STATUS_LAUNCH_FAILURE};
};

namespace {

template <class... Arguments> void askToolkit(const char *name, Arguments... arguments) {
  static void *const library = ::dlopen("libcurand.so.10", RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
  if (library == nullptr)
    lack("cuRAND's generators without the toolkit's libcurand.so.10");
  const curandStatus_t status =
      reinterpret_cast<curandStatus_t (*)(Arguments...)>(::dlsym(library, name))(arguments...);
  requireOrElse(status == CURAND_STATUS_SUCCESS, status);
}

struct Generator : Context {
  curandGenerator_t onHost = nullptr;
  bool fillsDevice = true;
};

template <bool fillsDevice> void createGenerator(curandGenerator_t *handle, curandRngType_t type) {
  curandGenerator_t onHost = nullptr;
  askToolkit("curandCreateGeneratorHost", &onHost, type);
  auto &generator = create<Generator>(handle);
  generator.onHost = onHost;
  generator.fillsDevice = fillsDevice;
}

void passOn(const Held<Generator> &generator, auto... arguments) {
  askToolkit(Entry::current().name, generator->onHost, arguments...);
}

void destroyGenerator(const Held<Generator> &generator) {
  passOn(generator);
  generator.destroy();
}

template <class T>
void generate(const Held<Generator> &generator, T *start, std::size_t count, auto... shape) {
  if (!generator->fillsDevice)
    return passOn(generator, start, count, shape...);
  const Shape all{static_cast<Index>(count)};
  const Array target(start);
  const Data drawn = Data::made(target.type, all.rows);
  passOn(generator, static_cast<T *>(drawn.start), count, shape...);
  submit(generator->stream, {out("the output", target, all)}, [=](Index) { target.unpack(drawn, all); });
}

void askAlone(auto... arguments) { askToolkit(Entry::current().name, arguments...); }

} // namespace

// clang-format off
EXPORT(randCreateGenerator, createGenerator<true>)
EXPORT(randCreateGeneratorHost, createGenerator<false>)
EXPORT(randDestroyGenerator, destroyGenerator)
EXPORT(randSetStream, setStream<Generator>)
EXPORT(randSetPseudoRandomGeneratorSeed, passOn)
EXPORT(randSetGeneratorOffset, passOn)
EXPORT(randSetGeneratorOrdering, passOn)
EXPORT(randSetQuasiRandomGeneratorDimensions, passOn)
EXPORT(randGenerateSeeds, passOn)
EXPORT(randGenerate, generate)
EXPORT(randGenerateLongLong, generate)
EXPORT(randGenerateUniform, generate) EXPORT(randGenerateUniformDouble, generate)
EXPORT(randGenerateNormal, generate) EXPORT(randGenerateNormalDouble, generate)
EXPORT(randGenerateLogNormal, generate) EXPORT(randGenerateLogNormalDouble, generate)
EXPORT(randGeneratePoisson, generate)
EXPORT(randGetVersion, askAlone)
EXPORT(randGetProperty, askAlone)
EXPORT(randGetDirectionVectors32, askAlone) EXPORT(randGetDirectionVectors64, askAlone)
EXPORT(randGetScrambleConstants32, askAlone) EXPORT(randGetScrambleConstants64, askAlone)
// clang-format on

} // namespace hipshift::emulator::libraries
