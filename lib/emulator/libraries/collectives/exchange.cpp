#include "lib/emulator/libraries/collectives/exchange.h"

#include <algorithm>
#include <fmt/format.h>

namespace hipshift::emulator::libraries::collectives {
namespace {

void send(const Exchange &exchange) {
  Clique &clique = *exchange.own.clique;
  touch(exchange.input);
  touch(exchange.output);
  for (const auto &[receiver, first, count] : exchange.sends) {
    Message message{exchange.call, (exchange.input.data + first).packed({count}, exchange.input.data.type)};
    const std::scoped_lock lock(clique.mutex);
    clique.queues[{exchange.own.rank, receiver, exchange.isCollective}].push_back(std::move(message));
  }
}

/// Until the queue between two ranks is as wanted.
void awaitQueue(const Exchange &exchange, int sender, int receiver, bool isEmpty) {
  Clique &clique = *exchange.own.clique;
  runtime().await(
      [&] {
        const std::scoped_lock lock(clique.mutex);
        return clique.queues[{sender, receiver, exchange.isCollective}].empty() == isEmpty;
      },
      fmt::format("rank {}", isEmpty ? receiver : sender).c_str());
}

void receive(const Exchange &exchange) {
  Clique &clique = *exchange.own.clique;
  std::vector<Data> received;
  for (const int sender : exchange.senders) {
    awaitQueue(exchange, sender, exchange.own.rank, false);
    const std::scoped_lock lock(clique.mutex);
    std::deque<Message> &queue = clique.queues[{sender, exchange.own.rank, exchange.isCollective}];
    if (queue.front().call != exchange.call)
      fault(fmt::format("rank {} is in {}, and rank {} in {}", exchange.own.rank, exchange.call, sender,
                        queue.front().call));
    received.push_back(queue.front().data);
    queue.pop_front();
  }
  if (!received.empty())
    exchange.finish(received);
}

void runTogether(const std::vector<Exchange> &exchanges) {
  std::ranges::for_each(exchanges, send);
  std::ranges::for_each(exchanges, receive);
  // A real send may block until it is received.
  for (const Exchange &exchange : exchanges)
    for (const auto &[receiver, first, count] : exchange.sends)
      awaitQueue(exchange, exchange.own.rank, receiver, true);
}

} // namespace

void start(const std::vector<Exchange> &exchanges) {
  std::map<std::pair<int, Stream>, std::vector<Exchange>> byStream;
  for (const Exchange &exchange : exchanges)
    byStream[{exchange.own.device, exchange.stream}].push_back(exchange);
  int current = 0;
  requireSuccess(GPU(GetDevice)(&current));
  for (const auto &[place, together] : byStream) {
    LibraryCall call{together.front().call.substr(0, together.front().call.find(' ')),
                     {},
                     [together] { runTogether(together); },
                     true};
    for (const Exchange &exchange : together)
      for (const Operand &operand : {exchange.input, exchange.output})
        addArrays(call, operand, 1);
    requireSuccess(GPU(SetDevice)(place.first));
    const bool wasTaken = runtime().submit(place.second, std::move(call));
    requireSuccess(GPU(SetDevice)(current));
    require(wasTaken, Why::Failed);
  }
}

} // namespace hipshift::emulator::libraries::collectives
