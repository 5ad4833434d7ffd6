#include "tests/support/traced_record.h"

#include "verify/compare/verdict/records.h"

namespace hipshift::test {

using namespace trace;

TracedRecord::TracedRecord(std::uint64_t bytesAllowed) {
  record_.runs.emplace_back().out = "done\n";
  record_.hasEvidence = true;
  record::TraceFile &file =
      record_.trace.emplace(record::TraceFile{.owner = std::make_shared<TemporaryFolder>()});
  file.path = file.owner->path() / "trace";
  file.identity = Writer::create(file.path);
  writer_ = std::make_shared<Writer>(file.path, bytesAllowed);
  nextRun();
}

TracedRecord &TracedRecord::nextRun() {
  record_.trace->runs.push_back({record_.runs.front()});
  last_ = 0;
  return add(Run{record_.trace->runs.size()});
}

TracedRecord &TracedRecord::buffer(std::string_view type, std::string_view bytes, std::uint64_t address) {
  ++last_;
  add(Kernel{last_, fmt::format("fill({}*)", type)});
  add(Allocation{.id = last_, .address = address, .bytes = bytes.size()});
  add(Launch{{last_, last_}, {{.allocation = last_}}});
  return copy(0, bytes);
}

TracedRecord &TracedRecord::copy(std::uint64_t offset, std::string_view bytes) {
  return add(Snapshot{.allocation = last_,
                      .sequence = ++sequence_,
                      .region = {offset, bytes.size()},
                      .writer = {last_, last_},
                      .contents = store(bytes)});
}

TracedRecord &TracedRecord::asOld() {
  record_.hasEvidence = false;
  return *this;
}

TracedRecord &TracedRecord::file(const std::string &name, std::string_view bytes) {
  return add(File{name, store(bytes)});
}

Contents TracedRecord::store(std::string_view bytes) {
  return writer_->store(
      bytes.size(), [&](char *block, std::size_t count) { bytes.remove_prefix(bytes.copy(block, count)); });
}

record::Record TracedRecord::record() const {
  record::Record record = record_;
  record.trace->bytes = fs::file_size(record.trace->path);
  return record;
}

compare::Comparison compare(const TracedRecord &reference, const TracedRecord &candidate,
                            const compare::CompareOptions &options) {
  return compare::compareRecords(reference.record(), candidate.record(), options);
}

} // namespace hipshift::test
