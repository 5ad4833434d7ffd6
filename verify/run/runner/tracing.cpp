#include "verify/run/runner/tracing.h"

#include "lib/support/text.h"
#include "lib/types/signatures.h"
#include "verify/trace/trace_file.h"

#include <algorithm>
#include <fstream>

namespace hipshift::run {
namespace {

using record::TraceFile;

using namespace trace;

constexpr std::size_t mostOutputFiles = 1000;
/// Enough to show why a traced run ended otherwise than the timed ones.
constexpr std::size_t keptErrorBytes = 2000;

void loadTracer(Command &command, const std::string &tracer, const fs::path &file, Mode mode,
                std::uint64_t bytesAllowed) {
  command.environment["LD_PRELOAD"] = std::string(trim(environmentVariable("LD_PRELOAD") + " " + tracer));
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

/// The user may have sent hipshift's own output into the folder.
bool isOwnOutput(const fs::path &file) {
  std::error_code unlike;
  return fs::equivalent(file, "/dev/stdout", unlike) || fs::equivalent(file, "/dev/stderr", unlike);
}

void addOutputFiles(Writer &writer, const fs::path &folder, const Listing &before, const fs::path &trace) {
  std::size_t count = 0;
  for (const auto &[path, state] : surveyFiles(folder)) {
    const auto old = before.find(path);
    if ((old != before.end() && old->second == state) || path == trace || isOwnOutput(path))
      continue;
    if (++count > mostOutputFiles)
      return writer.stop(fmt::format("a run may write {} files", mostOutputFiles));
    const std::string name = path.lexically_relative(folder);
    std::ifstream stream(path, std::ios::binary);
    const Contents contents = writer.store(state.first, [&](char *block, std::size_t bytes) {
      stream.read(block, static_cast<std::streamsize>(bytes));
    });
    if (stream)
      writer.add(File{name, contents});
    else
      writer.add(Gap{.what = "the file " + name, .why = "it could not be read"});
  }
}

} // namespace

Listing surveyFiles(const fs::path &folder) {
  Listing files;
  std::error_code failure;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, failure),
       end;
       !failure && entry != end; entry.increment(failure)) {
    std::error_code vanished;
    if (entry->path().filename().string().starts_with('.'))
      entry.disable_recursion_pending();
    else if (entry->is_regular_file(vanished))
      files[entry->path()] = {entry->file_size(vanished), entry->last_write_time(vanished)};
  }
  return files;
}

void addTracedRun(record::Record &record, Command command, const std::string &tracer, const Listing &before,
                  const Launcher &launch) {
  const record::Job &job = record.job;
  TraceFile &file = record.trace ? *record.trace : record.trace.emplace(startTrace(job.types));
  Writer(file.path).add(Run{file.runs.size() + 1});
  loadTracer(command, tracer, file.path, job.trace.everyLaunch ? Mode::EveryLaunch : Mode::Buffers,
             job.trace.bytesAllowed);
  command.environment[variable::fill] = job.isEmulated() ? "" : "1";

  ProcessResult &result = file.runs.emplace_back(launch(command));
  result.err.erase(0, result.err.size() - std::min(result.err.size(), keptErrorBytes));
  // A program that is ended may leave half a chunk.
  fs::resize_file(file.path, Reader(file.path).forEachChunk([](const Chunk &) {}));
  Writer writer(file.path, job.trace.bytesAllowed);
  addOutputFiles(writer, command.folder, before, file.path);
  file.bytes = fs::file_size(file.path);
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
