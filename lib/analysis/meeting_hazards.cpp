// From Volta on, the lanes that a mask names meet even when they come from different branches. A wavefront
// runs one branch to its end before the other.

#include "lib/analysis/hazards.h"

namespace hipshift::analysis {
namespace {

/// Enough to find the hazard, and few enough for code that is unrolled by hand.
constexpr std::size_t mostPerArm = 8;

void addCollectives(const Node &code, Nodes &found) {
  for (const Node *call : code.find(Op::Collective))
    if (found.size() < mostPerArm && call->value < ActiveMask)
      found.push_back(call);
}

/// The collectives in each of the ways that threads can take at a branch.
std::vector<Nodes> armsOf(const Node &branch) {
  std::vector<Nodes> arms(2);
  if (branch.op == Op::Switch) {
    for (const Node &statement : branch[1].parts) {
      addCollectives(statement, arms.back());
      if (alwaysJumps(statement))
        arms.emplace_back();
    }
    return arms;
  }
  for (const std::size_t arm : {0, 1}) {
    addCollectives(branch[arm + 1], arms[arm]);
  }
  // If only one arm has a warp function, the other threads go on to those after the branch.
  if (Nodes &other = arms[arms[0].empty() ? 0 : 1];
      arms[0].empty() != arms[1].empty() && branch.parent->op == Op::Block)
    for (const Node *later = &branch + 1; later <= &branch.parent->parts.back(); ++later)
      addCollectives(*later, other);
  return arms;
}

bool meet(Lanes &lanes, const Node &branch, const Node &first, const Node &second) {
  if (first.value != second.value)
    return false;
  const std::vector<LaneValue> &choice = lanes.valuesOf(branch[0]);
  const std::vector<LaneValue> &firstMask = lanes.valuesOf(first[0]);
  const std::vector<LaneValue> &secondMask = lanes.valuesOf(second[0]);
  return lanes.anyPair(first, second, warpLanes, [&](std::size_t one, std::size_t other) {
    const LaneValue &mask = firstMask[one];
    if (choice[one] == choice[other] || mask.symbol != secondMask[other].symbol ||
        static_cast<std::uint32_t>(mask.number ^ secondMask[other].number) != 0)
      return false;
    const std::vector<Path> &toFirst = lanes.pathsTo(first);
    const std::vector<Path> &toSecond = lanes.pathsTo(second);
    if (branch.op == Op::If && (toFirst[one].allows(toSecond[one]) || toFirst[other].allows(toSecond[other])))
      return false;
    return !mask.isKnown() ||
           (mask.number >> (one % warpLanes) & mask.number >> (other % warpLanes) & 1) != 0;
  });
}

/// The result of a shuffle reduction is equal in all lanes, although the analysis cannot show it.
bool comesFromShuffle(const Kernel &kernel, const Node &condition) {
  return std::ranges::any_of(kernel.sliceOf({&condition}, {}), [](const Node *node) {
    return node->is(Op::Collective, Shuffle) || node->is(Op::Collective, OfLibrary);
  });
}

} // namespace

Remedies remediesForMeetings(const Kernel &kernel, Lanes &lanes) {
  Remedies remedies;
  for (const Node *branch :
       kernel.root().find([](const Node &node) { return node.op == Op::If || node.op == Op::Switch; })) {
    Nodes earlier;
    const Node *reported = nullptr;
    for (const Nodes &arm : armsOf(*branch)) {
      for (const Node *second : arm)
        for (const Node *first : earlier)
          if (reported == nullptr && meet(lanes, *branch, *first, *second))
            reported = first;
      earlier.insert(earlier.end(), arm.begin(), arm.end());
    }
    if (reported != nullptr)
      remedies.insert({branch->place, Remedy::Kind::Report,
                       "lanes of one warp can take different branches here, and each branch has a warp "
                       "function that waits for the other's",
                       comesFromShuffle(kernel, (*branch)[0]) ? "unchecked" : "divergent-collective"});
  }
  return remedies;
}

Remedies remediesForProducts(const Kernel &kernel, Lanes &lanes) {
  Remedies remedies;
  for (const Node *product :
       kernel.root().find([](const Node &node) { return node.is(Op::Collective, MatrixProduct); })) {
    const std::vector<Path> &paths = lanes.pathsTo(*product);
    for (std::size_t first = 0; first < lanes.count(); first += wavefrontLanes)
      if (const std::size_t second = first + warpLanes;
          second < lanes.count()
              ? paths[first] != paths[second] && (paths[first].isPossible || paths[second].isPossible)
              : paths[first].isPossible)
        remedies.insert({product->place, Remedy::Kind::Report,
                         "a warp may reach this matrix product without the other warp of its wavefront",
                         "matrix-shuffles"});
  }
  return remedies;
}

} // namespace hipshift::analysis
