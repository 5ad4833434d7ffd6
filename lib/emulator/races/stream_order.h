#pragma once

#include "lib/emulator/races/footprint.h"
#include "lib/emulator/races/work.h"

// Which work of the streams happens before which, by what the program asked for and not by how it turned out.
// All the host's threads count as one. Nothing here does anything unless races are watched.
namespace hipshift::emulator {

class StreamOrder {
public:
  enum class Role { Null, Blocking, Independent };

  /// `name` is the number that reports give the stream.
  StreamOrder(int device, Role role, std::uint64_t name);
  StreamOrder(const StreamOrder &) = delete;
  StreamOrder &operator=(const StreamOrder &) = delete;
  ~StreamOrder();

  /// New work, which comes after the stream's earlier work and after `others`.
  WorkPointer add(const std::vector<WorkPointer> &others);
  /// What synchronising the stream waits for.
  [[nodiscard]] WorkPointer latest() const;

private:
  int device_;
  Role role_;
  Work last_;
};

void noteHostWait(const WorkPointer &work);
void noteHostWaitForDevice(int device);

/// The work that this thread of a stream is doing.
extern thread_local WorkPointer currentWork;

/// Whether there is another stream to race with, or memory that the host can touch.
bool needsFootprints();
/// Reports the races of the current work with what other streams have done, and keeps it for later ones.
void checkAgainstOtherWork(Footprint footprint);

} // namespace hipshift::emulator
