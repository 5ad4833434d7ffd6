#include "verify/record/record.h"

#include "lib/emulator/protocol/protocol.h"
#include "lib/support/error.h"
#include "lib/support/own_file.h"
#include "lib/types/source_types_json.h"
#include "verify/trace/trace_file.h"

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

namespace hipshift::record {
namespace {

using Json = nlohmann::ordered_json;

/// Format 3 adds the launcher, which an older reader must not overlook. A file without one stays in format 2.
constexpr int formatVersion = 3;
constexpr std::string_view recordKind = "hipshift-record";
constexpr std::string_view bundleKind = "hipshift-bundle";
// In the order of their enumerations.
const std::vector<std::string_view> platformNames = {"nvidia", "amd", "emulated-amd", "emulated-nvidia"};
const std::vector<std::string_view> endingNames = {"exited", "signalled", "timed-out", "too-much-output"};
const std::vector<std::string_view> changeNames = {"clocks", "device"};

/// JSON holds Unicode and programs print bytes, so each byte is stored as the code point of the same number.
std::string encodeBytes(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80)
      text += static_cast<char>(0xC0 | byte >> 6);
    text += static_cast<char>(byte >= 0x80 ? 0x80 | (byte & 0x3F) : byte);
  }
  return text;
}

std::string decodeBytes(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto lead = static_cast<unsigned char>(text[at]);
    if (lead > 0xC3)
      throw std::invalid_argument("a string holds a character above U+00FF");
    bytes += static_cast<char>(lead < 0x80 ? lead : (lead & 0x03) << 6 | (text[++at] & 0x3F));
  }
  return bytes;
}

void convertStrings(Json &json, std::string (*convert)(std::string_view)) {
  if (json.is_string())
    json = convert(json.get_ref<const std::string &>());
  else if (json.is_structured())
    for (Json &child : json)
      convertStrings(child, convert);
}

template <class Enum> Enum enumNamed(const std::vector<std::string_view> &names, const Json &json) {
  const auto found = std::ranges::find(names, json.get<std::string>());
  if (found == names.end())
    throw std::invalid_argument("unknown value " + json.dump(-1, ' ', false, Json::error_handler_t::replace));
  return static_cast<Enum>(found - names.begin());
}

Json jsonOf(const ProcessResult &run, std::string_view out) {
  return {{"ending", endingNames[static_cast<std::size_t>(run.ending)]},
          {"status", run.status},
          {"seconds", run.seconds},
          {"stdout", out},
          {"stderr", run.err}};
}

/// A program's runs mostly print the same, and may print much. While a file is read, each output is kept
/// once, and the JSON has its index.
using Outputs = std::vector<std::string>;

void shareOutput(Json &value, Outputs &outputs) {
  std::string text = decodeBytes(std::exchange(value.get_ref<std::string &>(), {}));
  const auto known = std::ranges::find(outputs, text);
  value = known - outputs.begin();
  if (known == outputs.end())
    outputs.push_back(std::move(text));
}

TracedOutcome runOf(const Json &run, const Outputs &outputs, bool mayShareFirst = false) {
  const std::size_t output = run.at("stdout");
  const bool isAsFirst = mayShareFirst && output == 0;
  return {{.ending = enumNamed<Ending>(endingNames, run.at("ending")),
           .status = run.at("status"),
           .seconds = run.at("seconds"),
           .out = isAsFirst ? "" : outputs.at(output),
           .err = run.at("stderr")},
          isAsFirst};
}

Json jsonOf(const Device &device) {
  Json json = {{"name", device.name},
               {"architecture", device.architecture},
               {"memory_bytes", device.memoryBytes},
               {"compute_units", device.computeUnits},
               {"warp_width", device.warpWidth},
               {"pci_address", device.pciAddress}};
  for (const auto &[key, reading] : readingKeys)
    if (device.readings.*reading != 0)
      json[key] = device.readings.*reading;
  return json;
}

Device deviceOf(const Json &json) {
  Device device{.name = json.at("name"),
                .architecture = json.at("architecture"),
                .memoryBytes = json.at("memory_bytes"),
                .computeUnits = json.at("compute_units"),
                .warpWidth = json.at("warp_width"),
                .pciAddress = json.at("pci_address")};
  for (const auto &[key, reading] : readingKeys)
    device.readings.*reading = json.value(key, std::uint64_t{0});
  return device;
}

Json jsonOf(std::string_view kind, const Job &job) {
  Json json = {{"kind", kind},
               {"format", job.launcher.empty() ? 2 : formatVersion},
               {"program", job.program},
               {"target", job.target},
               {"platform", platformNames[static_cast<std::size_t>(job.platform)]},
               {"architecture", job.architecture},
               {"sources_sha256", job.sourcesHash},
               {"compiler", job.compiler},
               {"build_commands", job.buildCommands},
               {"arguments", job.arguments},
               {"repeats", job.repeats},
               {"seconds_allowed", job.secondsAllowed},
               {"warm_ups", job.warmUps},
               {"kernel_timings", job.kernelTimings}};
  if (!job.launcher.empty())
    json["launcher"] = job.launcher;
  if (!job.keptLinks.empty())
    json["kept_links"] = job.keptLinks;
  if (job.trace.runs > 0)
    json["tracing"] = {{"runs", job.trace.runs},
                       {"every_launch", job.trace.everyLaunch},
                       {"bytes_allowed", job.trace.bytesAllowed},
                       {"experiments", job.trace.experiments},
                       {"types", types::jsonOf(job.types)}};
  if (job.isEmulated()) {
    json["emulation"] = {{"devices", job.emulation.devices},
                         {"memory_checks", job.emulation.memoryChecks},
                         {"lockstep", job.emulation.lockstep},
                         {"race_checks", job.emulation.raceChecks}};
    if (job.emulation.zeroedMemory)
      json["emulation"]["zeroed_memory"] = true;
    if (job.emulation.schedules)
      json["emulation"]["schedules"] = *job.emulation.schedules;
  }
  return json;
}

/// `most` is the limit of the option that sets it.
int countIn(const Json &json, const char *key, int least, int most) {
  const Json &value = json.at(key);
  if (!value.is_number_integer() || value < least || value > most)
    throw std::invalid_argument(fmt::format("{} must be a whole number from {} to {}", key, least, most));
  return value;
}

Job jobOf(const Json &json) {
  constexpr int mostRuns = 1000;
  const auto extraRuns = [&](const char *key) {
    return json.contains(key) ? countIn(json, key, 0, mostRuns) : 0;
  };
  Job job{.program = json.at("program"),
          .target = json.at("target"),
          .platform = enumNamed<Platform>(platformNames, json.at("platform")),
          .architecture = json.at("architecture"),
          .sourcesHash = json.at("sources_sha256"),
          .compiler = json.at("compiler"),
          .buildCommands = json.at("build_commands"),
          .arguments = json.at("arguments"),
          .repeats = countIn(json, "repeats", 1, mostRuns),
          .secondsAllowed = json.at("seconds_allowed"),
          .warmUps = extraRuns("warm_ups"),
          .kernelTimings = extraRuns("kernel_timings")};
  job.launcher = json.value("launcher", Arguments());
  job.keptLinks = json.value("kept_links", Arguments());
  if (json.contains("tracing")) {
    const Json &options = json.at("tracing");
    job.trace = {countIn(options, "runs", 0, 10), options.at("every_launch"), options.at("bytes_allowed"),
                 options.value("experiments", false)};
    job.types = types::typesOf(options.at("types"));
  }
  if (job.isEmulated()) {
    const Json &options = json.at("emulation");
    job.emulation = {countIn(options, "devices", 1, emulator::protocol::mostDevices),
                     options.at("memory_checks"), options.at("lockstep"),
                     options.value("race_checks", false)};
    job.emulation.zeroedMemory = options.value("zeroed_memory", false);
    if (options.contains("schedules"))
      job.emulation.schedules = countIn(options, "schedules", 0, mostRuns);
  }
  return job;
}

Job runnableJobOf(const Json &json, const Outputs &) {
  Job job = jobOf(json);
  if (job.secondsAllowed <= 0)
    throw std::invalid_argument("seconds_allowed must be above 0");
  if (json.contains("tracing") && !json["tracing"]["bytes_allowed"].is_number_unsigned())
    throw std::invalid_argument("bytes_allowed must be a whole number that is not negative");
  return job;
}

Record recordOf(const Json &json, const Outputs &outputs) {
  Record record{.job = jobOf(json),
                .startedAt = json.at("started_at"),
                .driver = json.at("driver"),
                .devices = {},
                .notRun = json.at("not_run"),
                .runs = {},
                .fault = json.value("fault", ""),
                .machine = json.value("machine", ""),
                .session = json.value("session", ""),
                .simulated = json.value("simulated", false),
                .hasEvidence = json.value("evidence", false)};
  for (const Json &run : json.at("runs"))
    record.runs.push_back(runOf(run, outputs));
  if (json.contains("observations"))
    record.observations = emulator::observationsOf(json.at("observations"));
  std::ranges::transform(json.at("devices"), std::back_inserter(record.devices), deviceOf);
  for (const Json &kernel : json.value("kernels", Json::array()))
    record.kernels.push_back({kernel.at("name"), kernel.at("launches"), kernel.at("seconds")});
  if (json.contains("trace")) {
    const Json &trace = json.at("trace");
    record.trace = {.path = fs::path(trace.at("file").get<std::string>()).filename(),
                    .bytes = trace.at("bytes"),
                    .identity = trace.at("identity"),
                    .stop = trace.value("stop", "")};
    const bool hasFirst = !record.runs.empty() && json.at("runs").front().at("stdout") == 0;
    for (const Json &run : trace.at("runs"))
      record.trace->runs.push_back(runOf(run, outputs, hasFirst));
    for (const Json &run : trace.value("experiments", Json::array()))
      record.trace->experiments.push_back(
          {enumNamed<Experiment::Change>(changeNames, run.at("changed")), runOf(run, outputs, hasFirst)});
  }
  if (record.runs.empty() && record.notRun.empty())
    throw std::invalid_argument("it has no runs, and no reason for that");
  return record;
}

void writeJson(const fs::path &file, Json json) {
  convertStrings(json, encodeBytes);
  writeFile(file, json.dump(2) + "\n");
}

template <class Value>
Value readJson(const fs::path &file, std::string_view kind, Value (*convert)(const Json &, const Outputs &)) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream || fs::is_directory(file))
    throw badInput("cannot read {}: {}", file.string(), stream ? "it is a folder" : std::strerror(errno));
  Outputs outputs;
  bool isOutput = false;
  const auto onEvent = [&](int depth, Json::parse_event_t event, Json &value) {
    constexpr int deepest = 16;
    if (std::exchange(isOutput, event == Json::parse_event_t::key && value == "stdout"))
      shareOutput(value, outputs);
    return depth <= deepest ? true : throw std::invalid_argument("it is nested too deeply");
  };
  try {
    Json json = Json::parse(stream, onEvent);
    if (!json.is_object() || json.value("kind", "") != kind)
      throw badInput("{} is not a {} file", file.string(), kind);
    if (const int format = json.at("format"); format > formatVersion)
      throw badInput("{} has format {}, from a newer hipshift; this one reads up to {}", file.string(),
                     format, formatVersion);
    convertStrings(json, decodeBytes);
    return convert(json, outputs);
  } catch (const Error &) {
    throw;
  } catch (const std::exception &error) {
    throw badInput("{} is cut off, corrupt or not a {} file: {}", file.string(), kind, error.what());
  }
}

fs::path tracePath(const fs::path &record) { return record.string() + ".trace"; }

void writeTrace(const fs::path &destination, const TraceFile &trace) {
  requireWritableFile(destination);
  if (fs::exists(destination) && fs::equivalent(destination, trace.path))
    return;
  fs::remove(destination);
  std::error_code failure;
  fs::create_hard_link(trace.path, destination, failure);
  if (failure && !fs::copy_file(trace.path, destination, failure))
    throw badInput("cannot write {}: {}", destination.string(), failure.message());
}

/// A record that was renamed with its trace finds it by its own name, and one renamed alone by the old.
void findTrace(const fs::path &record, TraceFile &trace) {
  trace.path = fs::exists(tracePath(record)) ? tracePath(record) : record.parent_path() / trace.path;
  if (!fs::is_regular_file(trace.path))
    throw badInput("{} is incomplete: its buffers are in {}, which is missing", record.string(),
                   trace.path.string());
  const trace::Reader reader(trace.path);
  if (reader.identity() != trace.identity)
    throw badInput("{} belongs to another run than {}", trace.path.string(), record.string());
  if (const std::uint64_t bytes = fs::file_size(trace.path); bytes != trace.bytes)
    throw reader.corrupt(fmt::format("it has {} bytes, and {} says {}", bytes, record.string(), trace.bytes));
}

} // namespace

void writeJob(const fs::path &file, const Job &job) { writeJson(file, jsonOf(bundleKind, job)); }

Job readJob(const fs::path &file) { return readJson(file, bundleKind, runnableJobOf); }

void requireRecordPlace(const fs::path &file) {
  OwnFile{"record", "{\n  \"kind\": \"hipshift-record\""}.requireReplaceable(file);
  if (const fs::path beside = tracePath(file);
      fs::exists(fs::symlink_status(beside)) && !trace::isTrace(beside))
    throw badInput(
        "{} exists and is not hipshift's trace, so it is not replaced; move it away, or choose another place",
        beside.string());
}

void writeRecord(const fs::path &file, const Record &record) {
  requireRecordPlace(file);
  Json json = jsonOf(recordKind, record.job);
  json["started_at"] = record.startedAt;
  json["driver"] = record.driver;
  json["devices"] = Json::array();
  for (const Device &device : record.devices)
    json["devices"].push_back(jsonOf(device));
  json["not_run"] = record.notRun;
  if (!record.fault.empty())
    json["fault"] = record.fault;
  if (!record.job.launcher.empty())
    json["simulated"] = record.simulated;
  json["machine"] = record.machine;
  json["session"] = record.session;
  json["runs"] = Json::array();
  for (const ProcessResult &run : record.runs)
    json["runs"].push_back(jsonOf(run, run.out));
  if (record.hasEvidence)
    json["evidence"] = true;
  if (record.observations)
    json["observations"] = emulator::jsonOf(*record.observations);
  for (const KernelTime &kernel : record.kernels)
    json["kernels"].push_back(
        {{"name", kernel.name}, {"launches", kernel.launches}, {"seconds", kernel.seconds}});
  if (const std::optional<TraceFile> &trace = record.trace) {
    writeTrace(tracePath(file), *trace);
    json["trace"] = {{"file", tracePath(file).filename().string()},
                     {"bytes", trace->bytes},
                     {"identity", trace->identity},
                     {"runs", Json::array()},
                     {"stop", trace->stop}};
    for (const TracedOutcome &run : trace->runs)
      json["trace"]["runs"].push_back(jsonOf(run, record.outputOf(run)));
    for (const auto &[change, run] : trace->experiments)
      json["trace"]["experiments"].emplace_back(jsonOf(run, record.outputOf(run)))["changed"] =
          changeNames[static_cast<std::size_t>(change)];
  }
  writeJson(file, std::move(json));
}

Record readRecord(const fs::path &file) {
  Record record = readJson(file, recordKind, recordOf);
  if (record.trace)
    findTrace(file, *record.trace);
  return record;
}

} // namespace hipshift::record
