#pragma once

#include "verify/compare/comparison.h"
#include "verify/trace/trace_file.h"

namespace hipshift::test {

template <class T> std::string bytesOf(const std::vector<T> &values) {
  return {reinterpret_cast<const char *>(values.data()), values.size() * sizeof(T)};
}

/// Builds a record and its trace as the runner and the tracer would, with no program.
class TracedRecord {
public:
  /// Starts the first run.
  explicit TracedRecord(std::uint64_t bytesAllowed = record::TraceOptions().bytesAllowed);

  TracedRecord &nextRun();
  /// A new allocation that the kernel `fill(type *)` writes and that is then copied back.
  TracedRecord &buffer(std::string_view type, std::string_view bytes, std::uint64_t address = 0);
  /// Another copy from the last allocation.
  TracedRecord &copy(std::uint64_t offset, std::string_view bytes);
  TracedRecord &file(const std::string &name, std::string_view bytes);
  /// As one from before there were experiments.
  TracedRecord &asOld();
  template <class Event> TracedRecord &add(Event event) {
    writer_->add(std::move(event));
    return *this;
  }

  [[nodiscard]] record::Record record() const;

private:
  trace::Contents store(std::string_view bytes);

  record::Record record_;
  std::shared_ptr<trace::Writer> writer_;
  std::uint32_t last_ = 0;
  std::uint64_t sequence_ = 0;
};

compare::Comparison compare(const TracedRecord &reference, const TracedRecord &candidate,
                            const compare::CompareOptions &options = {});

} // namespace hipshift::test
