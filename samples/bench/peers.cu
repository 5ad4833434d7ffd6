// Copies between every two devices, with peer access off and on. A row is the device that sends.
#include "bench.h"

#include <memory>

using namespace bench;

// Made on the device that is current.
struct Peer {
  const int device = currentDevice();
  const std::vector<unsigned> pattern = scrambledPattern(device);
  DeviceArray<unsigned> outgoing, incoming;
  cudaStream_t stream;

  explicit Peer(size_t words) : outgoing(words), incoming(words) {
    fillWith(outgoing.data(), words, pattern);
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  }
  ~Peer() { CHECK(cudaStreamDestroy(stream)); }

  void send(const Peer &to, size_t bytes) const {
    CHECK(cudaMemcpyPeerAsync(to.incoming.data(), to.device, outgoing.data(), device, bytes, stream));
  }
  void wait() const { CHECK(cudaStreamSynchronize(stream)); }
};

bool canAccess(int from, int to) {
  int can = 1;
  if (from != to)
    CHECK(cudaDeviceCanAccessPeer(&can, from, to));
  return can != 0;
}

void setAccess(int first, int second, bool on) {
  for (const int from : {second, first}) {
    const int to = first + second - from;
    CHECK(cudaSetDevice(from));
    if (from != to)
      CHECK(on ? cudaDeviceEnablePeerAccess(to, 0) : cudaDeviceDisablePeerAccess(to));
  }
}

void measurePair(Peer &from, Peer &to, size_t words, const std::string &access) {
  constexpr int copies = 4;
  const size_t bytes = words * 4;
  CHECK(cudaSetDevice(to.device));
  to.incoming.poison();
  CHECK(cudaSetDevice(from.device));

  const double oneWay = typicalSeconds(copies, [&] { from.send(to, bytes); });
  Figure{"One-way bandwidth", "GB/s", "peer"}.timing(access, to.device, bytes / oneWay / 1e9);
  if (&from != &to) {
    const double bothWays = typicalSeconds(1, [&] {
      for (int copy = 0; copy < copies; ++copy) {
        from.send(to, bytes);
        to.send(from, bytes);
      }
      to.wait();
    });
    Figure{"Two-way bandwidth", "GB/s", "peer"}.timing(access, to.device,
                                                       2.0 * copies * bytes / bothWays / 1e9);
  }
  const double latency = typicalSeconds(100, [&] {
    from.send(to, 4);
    from.wait();
  });
  Figure{"Latency of a 4-byte copy", "us", "peer"}.timing(access, to.device, latency * 1e6);

  CHECK(cudaSetDevice(to.device));
  reportCheck("copy from GPU " + std::to_string(from.device) + ", " + access,
              follows(to.incoming.data(), words, from.pattern));
}

int main(int argc, char **argv) {
  const int devices = start("peers", argc, argv);
  const size_t words = (quick ? 64 << 10 : 128 << 20) / 4;
  std::vector<std::unique_ptr<Peer>> peers;
  for (int device = 0; device < devices; ++device) {
    CHECK(cudaSetDevice(device));
    peers.push_back(std::make_unique<Peer>(words));
  }
  for (const auto &from : peers)
    for (const auto &to : peers) {
      CHECK(cudaSetDevice(from->device));
      Figure{"Connectivity", "", "peer"}.fact("peer access is possible", to->device,
                                              canAccess(from->device, to->device));
      measurePair(*from, *to, words, "peer access off");
      if (canAccess(from->device, to->device) && canAccess(to->device, from->device)) {
        setAccess(from->device, to->device, true);
        measurePair(*from, *to, words, "peer access on");
        setAccess(from->device, to->device, false);
      }
    }
  if (devices == 1)
    reportNote("There is one GPU, so the matrices hold only its copies to itself.");
  return finish();
}
