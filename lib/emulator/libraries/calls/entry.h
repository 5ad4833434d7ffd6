#pragma once

#include "lib/emulator/libraries/calls/vendor.h"
#include "lib/emulator/libraries/numbers/data.h"
#include "lib/emulator/libraries/numbers/services.h"

#include <optional>
#include <tuple>
#include <utility>

// Turns a routine into a vendor's function. The vendor's prototype says what its arguments are, so one
// routine serves every element type and width of integer.
namespace hipshift::emulator::libraries {

/// The reasons to refuse a call that all the libraries have.
enum class Why { NotInitialised, InvalidValue, NotSupported, InvalidEnum, Failed };

/// Each library specialises this with an array `forReasons`, in the order of `Why`.
template <class Status> struct Statuses;

/// Thrown to end a call with a reason, or else with the library's own status.
struct Refusal {
  Why why = Why::InvalidValue;
  int status = 0;
};

inline void require(bool condition, Why otherwise = Why::InvalidValue) {
  if (!condition)
    throw Refusal{otherwise};
}
inline void requireOrElse(bool condition, int status) {
  if (!condition)
    throw Refusal{.status = status};
}
/// For what only one vendor was seen to refuse.
inline void requireOnNvidia(bool condition, Why otherwise = Why::InvalidValue) {
  require(condition || isRocm, otherwise);
}
inline void requireOnRocm(bool condition, Why otherwise = Why::InvalidValue) {
  require(condition || !isRocm, otherwise);
}

template <class T, class Value> void give(T *out, Value value) {
  require(out != nullptr);
  *out = static_cast<T>(value);
}

/// The call that this thread of the host is in.
struct Entry {
  const char *name = "";
  /// Its handle, if it has one.
  const void *first = nullptr;

  static Entry &current();
};

Element elementOf(DataType type);
DataType dataTypeOf(Element type);

template <class T> constexpr Element elementOf() {
  if constexpr (std::is_same_v<T, HalfBits>)
    return Element::Half;
  else if constexpr (std::is_integral_v<T>)
    return static_cast<Element>((sizeof(T) == 1 ? 0 : sizeof(T) / 2) + (std::is_signed_v<T> ? 0 : 1));
  else if constexpr (std::is_floating_point_v<T>)
    return sizeof(T) == sizeof(float) ? Element::Float : Element::Double;
  else
    return sizeof(T::x) == sizeof(float) ? Element::ComplexFloat : Element::ComplexDouble;
}

/// An argument that points to elements, or to a list of such pointers.
struct Array : Data {
  Array(const Data &data) : Data(data) {}
  Array(const void *start, Element type) : Data{const_cast<void *>(start), type} {}
  Array(const void *start, DataType type) : Array(start, elementOf(type)) {}
  Array(const void *const *list, DataType type) : Array(static_cast<const void *>(list), type) {
    isList = true;
  }
  template <class T> Array(const T *start) : Array(start, elementOf<T>()) {}
  template <class T>
  Array(T *const *list) : Array(static_cast<const void *>(list), elementOf<std::remove_const_t<T>>()) {
    isList = true;
  }
};

template <class Signature> struct Entered;
template <class Status, class... Parameters> struct Entered<Status(Parameters...)> {
  template <class Body> static Status call(Parameters... arguments) {
    Entry entry{Body::name()};
    if constexpr (sizeof...(arguments) > 0)
      if constexpr (std::is_convertible_v<std::tuple_element_t<0, std::tuple<Parameters...>>, const void *>)
        entry.first = static_cast<const void *>(std::get<0>(std::tie(arguments...)));
    const Entry outer = std::exchange(Entry::current(), entry);
    Status status{};
    try {
      Body::run(arguments...);
    } catch (const Refusal &refusal) {
      status = refusal.status != 0 ? static_cast<Status>(refusal.status)
                                   : Statuses<Status>::forReasons[static_cast<int>(refusal.why)];
    }
    Entry::current() = outer;
    return status;
  }
};

} // namespace hipshift::emulator::libraries

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.

/// Defines the function `symbol`, which has the type `Signature`. C++ cannot define a function by its type
/// alone, so the loader is told where to find it.
#define EXPORT_TYPED(symbol, Signature, ...)                                                                 \
  namespace {                                                                                                \
  struct BodyOf##symbol {                                                                                    \
    static const char *name() { return #symbol; }                                                            \
    static void run(auto... arguments) { __VA_ARGS__(arguments...); }                                        \
  };                                                                                                         \
  }                                                                                                          \
  extern "C" auto *find_##symbol() { return &Entered<Signature>::call<BodyOf##symbol>; }                     \
  extern "C" [[gnu::ifunc("find_" #symbol)]] Signature symbol;

/// Defines the vendor's function as `routine`, which gets the same arguments and may throw a Refusal.
#define EXPORT_SYMBOL(symbol, ...) EXPORT_TYPED(symbol, decltype(::symbol), __VA_ARGS__)
#define EXPORT_EXPANDED(symbol, ...) EXPORT_SYMBOL(symbol, __VA_ARGS__)
#define EXPORT(name, ...) EXPORT_EXPANDED(LIB(name), __VA_ARGS__)

/// The same with `Export` for the real types, the complex ones, or all, whose letters follow `start`.
#define FOR_REAL(Export, start, end, ...)                                                                    \
  Export(start##S##end, __VA_ARGS__) Export(start##D##end, __VA_ARGS__)
#define FOR_COMPLEX(Export, start, end, ...)                                                                 \
  Export(start##C##end, __VA_ARGS__) Export(start##Z##end, __VA_ARGS__)
#define FOR_ALL(Export, start, end, ...)                                                                     \
  FOR_REAL(Export, start, end, __VA_ARGS__) FOR_COMPLEX(Export, start, end, __VA_ARGS__)

// NOLINTEND(bugprone-macro-parentheses)
