#include "lib/emulator/protocol/observations.h"

#include "lib/support/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <charconv>

namespace hipshift::emulator {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t mostHazards = 200;
constexpr std::array<std::string_view, 3> kindNames = {"race", "same-value", "uninitialised"};

Json jsonOf(const Party &party) {
  return {
      {"action", party.action}, {"work", party.work}, {"location", party.location}, {"actor", party.actor}};
}

Party partyOf(const Json &json) {
  return {json.at("action"), json.at("work"), json.at("location"), json.at("actor")};
}

Json jsonOf(const SourceLines &lines) {
  Json files = Json::array();
  for (const auto &[file, numbers] : lines)
    files.push_back({{"file", file}, {"lines", numbers}});
  return files;
}

SourceLines linesOf(const Json &json) {
  SourceLines lines;
  for (const Json &file : json)
    lines[file.at("file")] = file.at("lines").get<std::set<unsigned>>();
  return lines;
}

std::string describeParty(const Party &party) {
  const bool isKernel = !party.location.empty();
  return fmt::format("\n  {} by {}{}{}{}", party.action, isKernel ? "kernel " : "", party.work,
                     isKernel ? " at " + party.location : "", party.actor.empty() ? "" : ", " + party.actor);
}

} // namespace

std::string Hazard::describe() const {
  if (kind == Kind::Uninitialised)
    return fmt::format("read of uninitialised {} memory{}", memory, describeParty(first));
  return fmt::format("race in {} memory{}{}{}", memory,
                     kind == Kind::SameValue ? ", where the write leaves the value as it was" : "",
                     describeParty(first), describeParty(second));
}

void Observations::add(Hazard hazard) {
  const auto placesOf = [](const Hazard &of) {
    return std::tuple(
        of.kind, of.memory,
        std::set{std::pair(of.first.work, of.first.location), {of.second.work, of.second.location}});
  };
  // Warnings must not crowd a race out.
  const auto alike = static_cast<std::size_t>(std::ranges::count(hazards, hazard.kind, &Hazard::kind));
  if (alike < mostHazards && std::ranges::count(hazards, placesOf(hazard), placesOf) == 0)
    hazards.push_back(std::move(hazard));
}

void Observations::merge(const Observations &other) {
  for (const Hazard &hazard : other.hazards)
    add(hazard);
  launches += other.launches;
  launchesWatched += other.launchesWatched;
  for (const auto &[file, numbers] : other.lines)
    lines[file].insert(numbers.begin(), numbers.end());
  for (const auto &[file, numbers] : other.linesRun)
    linesRun[file].insert(numbers.begin(), numbers.end());
  storedTypes.insert(other.storedTypes.begin(), other.storedTypes.end());
  printed |= other.printed;
  readClock |= other.readClock;
  handedOver |= other.handedOver;
}

Json jsonOf(const Hazard &hazard) {
  return {{"kind", kindNames.at(static_cast<std::size_t>(hazard.kind))},
          {"memory", hazard.memory},
          {"first", jsonOf(hazard.first)},
          {"second", jsonOf(hazard.second)}};
}

Json jsonOf(const Observations &observations) {
  Json hazards = Json::array();
  for (const Hazard &hazard : observations.hazards)
    hazards.push_back(jsonOf(hazard));
  return {{"hazards", std::move(hazards)},
          {"launches", observations.launches},
          {"launches_watched", observations.launchesWatched},
          {"lines", jsonOf(observations.lines)},
          {"lines_run", jsonOf(observations.linesRun)},
          {"stored_types", observations.storedTypes},
          {"printed", observations.printed},
          {"read_clock", observations.readClock},
          {"handed_over", observations.handedOver}};
}

Observations observationsOf(const Json &json) {
  Observations observations{.launches = json.at("launches"),
                            .launchesWatched = json.at("launches_watched"),
                            .lines = linesOf(json.at("lines")),
                            .linesRun = linesOf(json.at("lines_run")),
                            .storedTypes = json.at("stored_types"),
                            .printed = json.at("printed"),
                            .readClock = json.at("read_clock"),
                            .handedOver = json.at("handed_over")};
  for (const Json &hazard : json.at("hazards")) {
    const auto *kind = std::ranges::find(kindNames, hazard.at("kind").get<std::string>());
    if (kind == kindNames.end())
      throw std::invalid_argument("a hazard is of no known kind");
    observations.hazards.push_back({static_cast<Hazard::Kind>(kind - kindNames.begin()), hazard.at("memory"),
                                    partyOf(hazard.at("first")), partyOf(hazard.at("second"))});
  }
  return observations;
}

std::string formatObservationLine(const Observations &observations) {
  return jsonOf(observations).dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Observations parseObservationLines(std::string_view text) {
  Observations all;
  // A process that was ended may leave half a line.
  for (const std::string_view line : splitLines(text))
    if (const Json json = Json::parse(line, nullptr, false); !json.is_discarded())
      all.merge(observationsOf(json));
  return all;
}

std::vector<std::pair<std::string, unsigned>> framesOf(std::string_view location) {
  std::vector<std::pair<std::string, unsigned>> frames;
  const std::string lines = replaceAll(location, ", called from ", "\n");
  for (const std::string_view frame : splitLines(lines)) {
    const std::size_t colon = frame.rfind(':');
    unsigned line = 0;
    if (colon != std::string_view::npos)
      std::from_chars(&frame[colon] + 1, std::to_address(frame.end()), line);
    if (line != 0)
      frames.emplace_back(frame.substr(0, colon), line);
  }
  return frames;
}

} // namespace hipshift::emulator
