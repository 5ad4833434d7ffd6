#include "verify/run/runner/tracing.h"

#include "lib/support/text.h"
#include "lib/types/signatures.h"
#include "verify/trace/trace_file.h"

#include "lib/emulator/protocol/protocol.h"
#include "verify/run/runner/written_files.h"
#include <algorithm>
#include <fstream>

namespace hipshift::run {
namespace {

using record::TraceFile;

using namespace trace;

constexpr std::size_t mostOutputFiles = 1000;

void loadTracer(Command &command, const std::string &tracer, const fs::path &file, Mode mode,
                std::uint64_t bytesAllowed) {
  preload(command, tracer);
  command.environment[variable::file] = file;
  command.environment[variable::mode] = std::to_string(static_cast<int>(mode));
  command.environment[variable::bytesAllowed] = std::to_string(bytesAllowed);
}

TraceFile startTrace(const types::SourceTypes &types) {
  TraceFile file{.owner = std::make_shared<TemporaryFolder>()};
  file.path = file.owner->path() / "trace";
  file.identity = Writer::create(file.path);
  Writer writer(file.path);
  for (const auto &[signature, pointers] : types.kernels) {
    Plan plan{signature};
    for (const types::PointerParameter &pointer : pointers)
      plan.slots.push_back({static_cast<std::uint32_t>(pointer.parameter),
                            static_cast<std::uint32_t>(pointer.offset), pointer.isConst});
    writer.add(std::move(plan));
  }
  return file;
}

void addOutputFiles(Writer &writer, const std::map<std::string, fs::path> &files) {
  std::size_t count = 0;
  for (const auto &[name, path] : files) {
    if (++count > mostOutputFiles)
      return writer.stop(fmt::format("a run may write {} files", mostOutputFiles));
    std::ifstream stream(path, std::ios::binary);
    const Contents contents = writer.store(fs::file_size(path), [&](char *block, std::size_t bytes) {
      stream.read(block, static_cast<std::streamsize>(bytes));
    });
    if (stream)
      writer.add(File{name, contents});
    else
      writer.add(Gap{.what = "the file " + name, .why = "it could not be read"});
  }
}

} // namespace

TracedRun::TracedRun(record::Record &record, Command &command, const std::string &tracer,
                     std::optional<record::Experiment::Change> change)
    : record_(record), change_(change) {
  using emulator::protocol::Pace;
  const record::Job &job = record.job;
  TraceFile &file = record.trace ? *record.trace : record.trace.emplace(startTrace(job.types));
  start_ = fs::file_size(file.path);
  Writer(file.path).add(Run{file.runs.size() + file.experiments.size() + 1});
  loadTracer(command, tracer, file.path, job.trace.everyLaunch ? Mode::EveryLaunch : Mode::Buffers,
             job.trace.bytesAllowed);
  command.environment[variable::fill] = job.isEmulated() ? "" : "1";
  command.environment[emulator::protocol::pace] = std::to_string(
      static_cast<int>(change == record::Experiment::Change::Clocks ? Pace::Changed : Pace::Steady));
}

std::optional<Summary> TracedRun::finish(ProcessResult result, const std::map<std::string, fs::path> &files) {
  TraceFile &file = *record_.trace;
  if (change_)
    file.experiments.push_back({*change_, {std::move(result)}});
  else
    file.runs.push_back({std::move(result)});
  std::optional<Summary> all;
  const Reader reader(file.path);
  const auto addSummary = [&](const Chunk &chunk) {
    if (chunk.kind == Kind::Summary)
      (all ? *all : all.emplace()).add(reader.event<Summary>(chunk));
  };
  // A program that is ended may leave half a chunk.
  fs::resize_file(file.path, reader.forEachChunk(addSummary, start_));
  if (!files.empty()) {
    Writer writer(file.path, record_.job.trace.bytesAllowed);
    addOutputFiles(writer, files);
  }
  file.bytes = fs::file_size(file.path);
  return all;
}

void addKernelTimes(record::Record &record, Command command, const std::string &tracer) {
  const TraceFile file = startTrace({});
  loadTracer(command, tracer, file.path, Mode::KernelTimes, record::TraceOptions().bytesAllowed);
  if (runProcess(command).ending != Ending::Exited)
    return;
  std::map<std::string, Timing> totals;
  const Reader reader(file.path);
  reader.forEachChunk([&](const Chunk &chunk) {
    if (chunk.kind != Kind::Timing)
      return;
    const auto timing = reader.event<Timing>(chunk);
    Timing &total = totals[std::string(types::kernelName(timing.signature))];
    total.launches += timing.launches;
    total.nanoseconds += timing.nanoseconds;
  });
  for (const auto &[name, total] : totals) {
    auto kernel = std::ranges::find(record.kernels, name, &record::KernelTime::name);
    if (kernel == record.kernels.end())
      kernel = record.kernels.insert(kernel, {name, total.launches, {}});
    kernel->seconds.push_back(static_cast<double>(total.nanoseconds) / 1e9);
  }
}

} // namespace hipshift::run
