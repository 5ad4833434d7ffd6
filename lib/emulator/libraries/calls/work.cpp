#include "lib/emulator/libraries/calls/work.h"

#include <fmt/format.h>

namespace hipshift::emulator::libraries {
namespace {

bool needsChecking(const Operand &operand) { return !operand.data.storage && !operand.shape.isEmpty(); }

void requireOnHost(const void *address, std::string_view what) {
  if (runtime().isOnDeviceOnly(address))
    fault(fmt::format("{} was given device memory for {}, and its pointer mode is the host's",
                      Entry::current().name, what));
}

} // namespace

bool areNumbersOnDevice() {
  const auto context = std::dynamic_pointer_cast<Context>(findObject(Entry::current().first));
  return context && context->hasNumbersOnDevice;
}

Factor::Factor(const Array &given, bool isOnDevice, Index count) : Data(given) {
  require(start != nullptr);
  if (isOnDevice)
    return;
  requireOnHost(start, "a factor");
  static_cast<Data &>(*this) = packed({count}, type);
}

void addArrays(LibraryCall &call, const Operand &operand, Index members) {
  constexpr Index mostTraced = 256;
  if (operand.isScratch || !needsChecking(operand))
    return;
  const Data &data = operand.data;
  const std::string spelling = fmt::format("{}{}*", spellingOf(data.type), operand.isWritten ? "" : " const");
  if (!data.isList)
    call.arrays.emplace_back(data.start, spelling);
  else if (runtime().canPeek(data.start, members * sizeof(void *)))
    for (Index member = 0; member < std::min(members, mostTraced); ++member)
      call.arrays.emplace_back(data[member].start, spelling);
}

void touch(const Operand &operand, Index member) {
  if (!needsChecking(operand))
    return;
  const auto &[rows, columns, step] = operand.shape;
  const auto bytes = [&](Index elements) {
    return static_cast<std::size_t>(elements * sizeOf(operand.data.type));
  };
  if (operand.data.isList)
    runtime().touch(
        {operand.name, static_cast<char *>(operand.data.start) + member * sizeof(void *), sizeof(void *)});
  const bool isWhole = step == rows;
  runtime().touch({operand.name, operand.data[member].start, bytes(isWhole ? rows * columns : rows),
                   static_cast<std::size_t>(isWhole ? 1 : columns), bytes(step), operand.isWritten});
}

void submit(Stream stream, std::vector<Operand> operands, std::function<void(Index)> work, Index members) {
  require(members >= 0);
  for (Index member = 0; member < members && AtOnce::isOn; ++member)
    work(member);
  if (members == 0 || AtOnce::isOn)
    return;
  std::erase_if(operands, std::not_fn(needsChecking));
  LibraryCall call{Entry::current().name};
  for (const Operand &operand : operands) {
    // NVIDIA's kernels would go on to fault.
    requireOnRocm(operand.data.start != nullptr);
    addArrays(call, operand, members);
  }
  call.work = [operands = std::move(operands), work = std::move(work), members] {
    for (Index member = 0; member < members; ++member) {
      for (const Operand &operand : operands)
        touch(operand, member);
      work(member);
    }
  };
  require(runtime().submit(stream, std::move(call)), Why::Failed);
}

void submitAndWait(Stream stream, std::vector<Operand> operands, const std::function<void()> &work) {
  // In a capture this fails, before the work could outlive what it refers to.
  requireSuccess(GPU(StreamSynchronize)(stream));
  submit(stream, std::move(operands), [&](Index) { work(); });
  requireSuccess(GPU(StreamSynchronize)(stream));
}

void submitForResults(const Context &context, std::vector<Operand> operands,
                      const std::vector<Operand> &results, const std::function<void()> &work) {
  for (const Operand &result : results) {
    require(result.data.start != nullptr);
    if (context.hasNumbersOnDevice)
      operands.push_back(result);
    else
      requireOnHost(result.data.start, result.name);
  }
  if (context.hasNumbersOnDevice)
    return submit(context.stream, std::move(operands), [work](Index) { work(); });
  submitAndWait(context.stream, std::move(operands), work);
  runtime().noteHostResult();
}

void requireSuccess(GPU(Error_t) error) { require(error == GPU(Success), Why::Failed); }

} // namespace hipshift::emulator::libraries
