#include "verify/compare/data/buffer_description.h"

#include "lib/types/signatures.h"
#include "lib/types/spelled_types.h"
#include "verify/compare/data/element_types.h"

#include <algorithm>

namespace hipshift::compare {

using types::Layout;

BufferDescription::BufferDescription(const TracedRun &run, const TracedBuffer &buffer, std::size_t number,
                                     const types::SourceTypes &types)
    : run_(run), source_(types), allocationBytes_(buffer.allocation.bytes), label_(buffer.allocation.name) {
  const auto variable = types.variables.find(label_);
  if (variable != types.variables.end() && !variable->second.members.empty())
    types_[0] = variable->second;
  const bool isVariable = !label_.empty();
  if (!isVariable)
    label_ = fmt::format("#{}", number);
  names_.push_back(label_);

  std::string usual;
  std::size_t writers = 0;
  std::size_t clocks = 0;
  for (const Use &use : buffer.uses) {
    const types::PointerParameter parameter = parameterOf(use);
    addType(types_, use, false);
    writers += use.argument.slot.isConst ? 0 : 1;
    clocks += parameter.holdsClock ? 1 : 0;
    if (parameter.names.empty())
      continue;
    const std::string_view kernel = types::kernelName(run.kernels[use.kernel]);
    names_.insert(names_.end(), parameter.names.begin(), parameter.names.end());
    names_.push_back(fmt::format("{}.{}", kernel.substr(0, kernel.find('<')), parameter.names.front()));
    if (usual.empty())
      usual = parameter.names.back();
  }
  holdsClock_ = clocks > 0;
  holdsOnlyClock_ = clocks > 0 && clocks == writers;
  if (!isVariable && !usual.empty())
    label_ += fmt::format(" ({})", usual);
}

types::PointerParameter BufferDescription::parameterOf(const Use &use) const {
  const std::string &signature = run_.kernels[use.kernel];
  const trace::Slot &slot = use.argument.slot;
  if (const auto kernel = source_.kernels.find(signature); kernel != source_.kernels.end())
    for (const types::PointerParameter &pointer : kernel->second)
      if (pointer.parameter == slot.parameter && pointer.offset == slot.offset)
        return pointer;
  const std::vector<std::string_view> spelled = types::parameterTypes(signature);
  return {.element =
              slot.parameter < spelled.size() ? types::layoutBehind(spelled[slot.parameter]) : Layout()};
}

void BufferDescription::addType(std::map<std::uint64_t, Layout> &types, const Use &use,
                                bool overrides) const {
  const Layout element = parameterOf(use).element;
  if (element.members.empty())
    return;
  // Bytes and integers are also how kernels clear, move and swap floating-point values.
  const auto rank = [](const Layout &layout) {
    return layout.members.empty()                                                           ? 0
           : layout.bytes == 1                                                              ? 1
           : std::ranges::any_of(layout.members, types::isFloating, &types::Member::scalar) ? 3
                                                                                            : 2;
  };
  Layout &known = types[use.argument.offset];
  if (rank(element) > rank(known) || (overrides && element.bytes > 1))
    known = element;
}

std::vector<BufferDescription::Part> BufferDescription::partsAt(const trace::Snapshot &snapshot) const {
  std::map<std::uint64_t, Layout> types = types_;
  if (snapshot.through.allocation == snapshot.allocation)
    addType(types, {snapshot.writer.kernel, snapshot.through}, true);
  // Thrust's kernels do not show their arguments, but its vectors may all be of one type.
  if (types.empty() && source_.vectorElements.size() == 1 &&
      types::isLibraryKernel(run_.kernels[snapshot.writer.kernel]) &&
      allocationBytes_ % source_.vectorElements.front().bytes == 0 &&
      snapshot.contents.bytes == allocationBytes_)
    types[0] = source_.vectorElements.front();
  std::vector<Part> parts;
  for (auto &[offset, element] : types) {
    if (parts.empty() && offset % element.bytes != 0)
      parts.push_back({0, Layout::of(types::Scalar::UInt8)});
    if (parts.empty() || parts.back().element != element)
      parts.push_back({parts.empty() ? 0 : offset, std::move(element)});
  }
  return parts;
}

std::pair<std::string, std::uint64_t> placeIn(const trace::Allocation &allocation,
                                              const trace::Region &region, std::uint64_t position,
                                              const BufferDescription::Part &part) {
  const std::uint64_t row = position / region.rowBytes;
  const std::uint64_t offset = region.offset + row / region.rows * region.sliceStride +
                               row % region.rows * region.rowStride + position % region.rowBytes;
  const std::uint64_t index = (offset - part.offset) / part.element.bytes;
  if (allocation.rowBytes != 0)
    return {fmt::format("[row {}, column {}]", offset / allocation.rowBytes,
                        offset % allocation.rowBytes / part.element.bytes),
            index};
  return {part.offset == 0 ? fmt::format("[{}]", index) : fmt::format("(byte {})[{}]", part.offset, index),
          index};
}

} // namespace hipshift::compare
