#pragma once

#include "lib/emulator/libraries/calls/work.h"

#include <deque>
#include <map>
#include <mutex>

namespace hipshift::emulator::libraries::collectives {

/// What one rank sends another.
struct Message {
  /// The call and its arguments, which the receiver's must match.
  std::string call;
  Data data;
};

/// The ranks of a communicator, with a queue from each to each.
struct Clique {
  explicit Clique(int size) : size(size) {}

  const int size;
  std::mutex mutex;
  /// By rank, for those that have joined.
  std::map<int, int> devices;
  /// By sender, receiver, and whether it is part of a collective.
  std::map<std::tuple<int, int, bool>, std::deque<Message>> queues;
};

struct Communicator : Object {
  std::shared_ptr<Clique> clique;
  int rank = 0;
  int device = 0;
};

/// A rank's part in an operation: it sends to some ranks, and then makes its result from what some sent it.
struct Exchange {
  Communicator own;
  Stream stream = nullptr;
  std::string call;
  bool isCollective = true;
  Operand input;
  Operand output;
  /// Each receiver, with the elements of the input that it gets.
  std::vector<std::tuple<int, Index, Index>> sends{};
  std::vector<int> senders{};
  std::function<void(const std::vector<Data> &received)> finish{};
};

/// Exchanges of one stream that are started together send everything before they wait for anything.
void start(const std::vector<Exchange> &exchanges);

} // namespace hipshift::emulator::libraries::collectives
