// Complex transforms of data that is divided among devices. Each device holds a slab in natural order, also
// where the vendors leave a result shuffled.

#include "lib/emulator/libraries/fft/plan.h"
#include "lib/emulator/libraries/numbers/fourier.h"

namespace hipshift::emulator::libraries::fft {
namespace {

using Divided = GPU(LibXtDesc);

/// Makes each device current in turn, and gives `visit` its part and the bytes that come before it.
template <class Visit> void forEachPart(const Divided *divided, Visit visit) {
  require(divided != nullptr);
  int current = 0;
  requireSuccess(GPU(GetDevice)(&current));
  auto &parts = *divided->descriptor;
  std::size_t before = 0;
  for (int part = 0; part < parts.nGPUs; before += parts.size[part++]) {
    requireSuccess(GPU(SetDevice)(parts.GPUs[part]));
    visit(parts.data[part], parts.size[part], before);
  }
  requireSuccess(GPU(SetDevice)(current));
}

void allocateDivided(LIB(fftHandle) handle, Divided **result, LIB(fftXtSubFormat) format) {
  const std::shared_ptr<Plan> plan = planOf(handle);
  if (plan->input.type != plan->output.type || !plan->input.stored.empty())
    lack("real or strided transforms on several devices");
  require(!plan->devices.empty(), Why::NotInitialised);
  give(result, new Divided{});
  (*result)->subFormat = format;
  auto &parts = *((*result)->descriptor = new GPU(XtDesc){});
  parts.nGPUs = static_cast<int>(plan->devices.size());
  const Index slabs = plan->members > 1 ? plan->members : plan->lengths.front();
  const Index bytes =
      plan->sizeOf(plan->input, true) * plan->members / slabs * libraries::sizeOf(plan->input.type);
  for (int part = 0; part < parts.nGPUs; ++part) {
    parts.GPUs[part] = plan->devices[part];
    parts.size[part] = (slabs / parts.nGPUs + (part < slabs % parts.nGPUs ? 1 : 0)) * bytes;
  }
  forEachPart(*result,
              [](void *&data, std::size_t size, std::size_t) { requireSuccess(GPU(Malloc)(&data, size)); });
}

void freeDivided(Divided *divided) {
  forEachPart(divided, [](void *data, std::size_t, std::size_t) { requireSuccess(GPU(Free)(data)); });
  delete divided->descriptor;
  delete divided;
}

void scatter(const Divided *to, const void *from) {
  forEachPart(to, [&](void *data, std::size_t size, std::size_t before) {
    requireSuccess(GPU(Memcpy)(data, static_cast<const char *>(from) + before, size, GPU(MemcpyHostToDevice)));
  });
}

void gather(void *to, const Divided *from) {
  forEachPart(from, [&](void *data, std::size_t size, std::size_t before) {
    requireSuccess(GPU(Memcpy)(static_cast<char *>(to) + before, data, size, GPU(MemcpyDeviceToHost)));
  });
}

Data roomFor(const Plan &plan) {
  const Index size = plan.sizeOf(plan.input, true);
  return Data::made(plan.input.type, size * plan.members).every(size);
}

void copyDivided(LIB(fftHandle) handle, void *to, void *from, LIB(fftXtCopyType) direction) {
  const Data whole = roomFor(*planOf(handle));
  if (direction != CONSTANT(FFT_COPY_HOST_TO_DEVICE))
    gather(direction == CONSTANT(FFT_COPY_DEVICE_TO_HOST) ? to : whole.start, static_cast<Divided *>(from));
  if (direction != CONSTANT(FFT_COPY_DEVICE_TO_HOST))
    scatter(static_cast<Divided *>(to), direction == CONSTANT(FFT_COPY_HOST_TO_DEVICE) ? from : whole.start);
}

void executeDivided(LIB(fftHandle) handle, Divided *from, Divided *to, int direction) {
  const std::shared_ptr<Plan> plan = planOf(handle);
  const Data whole = roomFor(*plan);
  std::vector<Index> strides(plan->lengths.size(), 1);
  for (std::size_t dimension = strides.size() - 1; dimension > 0; --dimension)
    strides[dimension - 1] = strides[dimension] * plan->lengths[dimension];
  gather(whole.start, from);
  for (Index member = 0; member < plan->members; ++member)
    transform(plan->lengths, {whole[member], strides}, {whole[member], strides}, direction == forward);
  scatter(to, whole.start);
}

} // namespace

// clang-format off
EXPORT(fftXtMalloc, allocateDivided)
EXPORT(fftXtFree, freeDivided)
EXPORT(fftXtMemcpy, copyDivided)
EXPORT(fftXtExecDescriptorC2C, executeDivided)
EXPORT(fftXtExecDescriptorZ2Z, executeDivided)
EXPORT(fftXtExecDescriptor, executeDivided)
// clang-format on

} // namespace hipshift::emulator::libraries::fft
