#pragma once

#include "lib/types/source_types.h"
#include "verify/compare/data/stored_trace.h"

namespace hipshift::compare {

/// What the source says of a buffer, through the kernels' parameters that pointed into it.
class BufferDescription {
public:
  /// A range of the allocation with one type of element. It reaches to the next part.
  struct Part {
    std::uint64_t offset = 0;
    types::Layout element{};
  };

  /// `number` counts the run's allocations from 1.
  BufferDescription(const TracedRun &run, const TracedBuffer &buffer, std::size_t number,
                    const types::SourceTypes &types);

  /// "#2 (out)", or a variable's name.
  [[nodiscard]] const std::string &label() const { return label_; }
  /// What a rule's pattern is tried on.
  [[nodiscard]] const std::vector<std::string> &names() const { return names_; }
  /// Whether some kernel that writes it stores the device's clock there, and whether all do.
  [[nodiscard]] bool holdsClock() const { return holdsClock_; }
  [[nodiscard]] bool holdsOnlyClock() const { return holdsOnlyClock_; }

  /// In order, and the first at 0; none if the source does not say. Programs use one allocation for several
  /// arrays, and one array for several types, so the types come from the kernel that wrote the snapshot last.
  [[nodiscard]] std::vector<Part> partsAt(const trace::Snapshot &snapshot) const;

private:
  [[nodiscard]] types::PointerParameter parameterOf(const Use &use) const;
  void addType(std::map<std::uint64_t, types::Layout> &types, const Use &use, bool overrides) const;

  const TracedRun &run_;
  const types::SourceTypes &source_;
  std::uint64_t allocationBytes_;
  std::string label_;
  std::vector<std::string> names_;
  bool holdsClock_ = false;
  bool holdsOnlyClock_ = false;
  std::map<std::uint64_t, types::Layout> types_;
};

/// "[12]", or "[row 3, column 4]" in a pitched allocation, and the index of that element. `position` counts
/// bytes of the snapshot.
std::pair<std::string, std::uint64_t> placeIn(const trace::Allocation &allocation,
                                              const trace::Region &region, std::uint64_t position,
                                              const BufferDescription::Part &part);

} // namespace hipshift::compare
