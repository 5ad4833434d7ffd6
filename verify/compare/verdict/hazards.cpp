// Tells the races that a port has brought from those that it has inherited.

#include "lib/types/signatures.h"
#include "verify/compare/verdict/grounds.h"

#include <algorithm>

namespace hipshift::compare {
namespace {

using emulator::Hazard;
using emulator::Party;

/// A template's arguments are spelt with each vendor's types, and a copy's size may follow the device.
std::string_view workOf(const Party &party) {
  const std::string_view name = types::kernelName(party.work);
  return party.location.empty() || types::isLibraryKernel(party.work) ? "" : name.substr(0, name.find('<'));
}

/// Also if that cannot be told: the compilers give merged code no line.
bool shareLine(const Party &original, const Party &ported, const PortLines *lines) {
  const auto before = emulator::framesOf(original.location);
  auto after = emulator::framesOf(ported.location);
  if (lines == nullptr)
    return true;
  // The support headers have no original.
  std::erase_if(after, [&](const auto &frame) { return !lines->originals.contains(frame.first); });
  if (before.empty() || after.empty() || !lines->originals.contains(before.front().first))
    return true;
  const auto &[file, line] = after.front();
  const bool isChanged = lines->changed.contains(file) && lines->changed.at(file).contains(line);
  // A line that was rewritten may have become several.
  const unsigned slack = isChanged ? 1 : 0;
  return std::ranges::any_of(before, [&](const auto &frame) {
    const unsigned origin = lines->originalOf(file, line);
    return frame.first == file &&
           (origin == 0 || (frame.second + slack >= origin && frame.second <= origin + slack));
  });
}

/// The two compilers order accesses differently, so two races count as the same if they share one line.
bool isInherited(const Hazard &original, const Hazard &ported, const PortLines *lines) {
  const bool isRead = ported.kind == Hazard::Kind::Uninitialised;
  const auto worksOf = [](const Hazard &hazard) {
    return std::set{workOf(hazard.first), workOf(hazard.second)};
  };
  const auto actionsOf = [](const Hazard &hazard) {
    return std::set{hazard.first.action, hazard.second.action};
  };
  if (isRead != (original.kind == Hazard::Kind::Uninitialised) || original.memory != ported.memory ||
      worksOf(original) != worksOf(ported) ||
      (original.kind == Hazard::Kind::SameValue && ported.kind == Hazard::Kind::Race &&
       actionsOf(original) != actionsOf(ported)))
    return false;
  if (isRead)
    return shareLine(original.first, ported.first, lines);
  for (const Party *one : {&original.first, &original.second})
    for (const Party *other : {&ported.first, &ported.second})
      if (workOf(*one) == workOf(*other) && shareLine(*one, *other, lines))
        return true;
  return false;
}

bool wasWatched(const record::Record &record) {
  return record.observations && record.job.emulation.raceChecks;
}

} // namespace

std::vector<JudgedHazard> judgeHazards(const record::Record &reference, const record::Record &candidate,
                                       const PortLines *lines) {
  using Side = JudgedHazard::Side;
  const std::vector<Hazard> none;
  const std::vector<Hazard> &before = reference.observations ? reference.observations->hazards : none;
  const std::vector<Hazard> &after = candidate.observations ? candidate.observations->hazards : none;
  std::vector<JudgedHazard> judged;
  for (const Hazard &hazard : after) {
    const bool isOld =
        std::ranges::any_of(before, [&](const Hazard &old) { return isInherited(old, hazard, lines); });
    judged.push_back({hazard, isOld ? Side::Both : Side::Candidate,
                      !isOld && hazard.kind != Hazard::Kind::SameValue && wasWatched(reference)});
  }
  for (const Hazard &hazard : before)
    if (std::ranges::none_of(after, [&](const Hazard &kept) { return isInherited(hazard, kept, lines); }))
      judged.push_back({hazard, Side::Reference});
  std::ranges::stable_sort(judged, {}, [](const JudgedHazard &of) {
    return std::tuple(!of.fails, of.hazard.kind == Hazard::Kind::SameValue, of.side, of.hazard.kind);
  });
  return judged;
}

} // namespace hipshift::compare
