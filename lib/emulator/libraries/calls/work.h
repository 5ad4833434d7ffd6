#pragma once

#include "lib/emulator/libraries/calls/objects.h"

namespace hipshift::emulator::libraries {

/// An array that a call uses, of one shape for each member of its batch.
struct Operand {
  const char *name;
  Data data;
  Shape shape;
  bool isWritten = false;
  /// Room to work in, which holds no result.
  bool isScratch = false;
};

inline Operand in(const char *name, const Data &data, Shape shape) { return {name, data, shape}; }
inline Operand out(const char *name, const Data &data, Shape shape) { return {name, data, shape, true}; }
inline Operand scratch(const void *start, Index bytes) {
  return {"its work buffer", Array(start, Element::UInt8), {bytes}, true, true};
}

/// Whether the current call's handle has its single numbers on the device.
bool areNumbersOnDevice();

/// An argument such as alpha. On the host it is read during the call, and on the device in its turn.
struct Factor : Data {
  Factor(const Array &given, bool isOnDevice = areNumbersOnDevice(), Index count = 1);
  template <class T> Factor(const T *given) : Factor(Array(given)) {}

  operator Operand() const { return in("a factor", *this, {1}); }
  /// Whether it is known now to be zero, so that what it multiplies may be missing.
  [[nodiscard]] bool isZero() const { return storage && get() == Number{}; }
  /// What is read of an array that it multiplies.
  [[nodiscard]] Shape needs(Shape shape) const { return isZero() ? Shape{} : shape; }
  /// Its product with an element, which is not read if the factor is zero.
  [[nodiscard]] Number times(const Data &array, Index place) const {
    const Number value = get();
    return value == Number{} ? value : value * array.get(place);
  }
};

/// Tells the trace of an operand. A batch that is given as a list is taken as the list stands now.
void addArrays(LibraryCall &call, const Operand &operand, Index members);
/// Checks an operand of the call that this thread of a stream is in.
void touch(const Operand &operand, Index member = 0);
/// Does `work` for each member of a batch in the stream's order, after the operands are checked.
void submit(Stream stream, std::vector<Operand> operands, std::function<void(Index member)> work,
            Index members = 1);
/// The same, and waits for it.
void submitAndWait(Stream stream, std::vector<Operand> operands, const std::function<void()> &work);

/// The same for work whose `results` are single numbers: on the device, or on the host, which then waits.
void submitForResults(const Context &context, std::vector<Operand> operands,
                      const std::vector<Operand> &results, const std::function<void()> &work);

void requireSuccess(GPU(Error_t) error);

/// While this lives, this thread does its calls' work itself, on memory of any kind.
class AtOnce {
public:
  AtOnce() { isOn = true; }
  AtOnce(const AtOnce &) = delete;
  AtOnce &operator=(const AtOnce &) = delete;
  ~AtOnce() { isOn = false; }

  static inline thread_local bool isOn = false;
};

} // namespace hipshift::emulator::libraries
