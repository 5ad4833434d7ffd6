#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// What a program's source says about the memory that its kernels receive.
namespace hipshift::types {

enum class Scalar {
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Half,
  BFloat16,
  Float,
  Double,
  Pointer
};

/// As users and records spell them, in the order of the enumeration.
inline constexpr std::array<std::string_view, 13> scalarNames = {
    "int8",   "uint8", "int16",    "uint16", "int32",  "uint32", "int64",
    "uint64", "half",  "bfloat16", "float",  "double", "pointer"};

std::optional<Scalar> scalarNamed(std::string_view name);
std::size_t sizeOf(Scalar scalar);
inline bool isFloating(Scalar scalar) { return scalar >= Scalar::Half && scalar <= Scalar::Double; }

/// `count` scalars side by side in an element.
struct Member {
  /// The path from the element, as in ".position.x"; empty for an element that is a scalar.
  std::string name{};
  Scalar scalar = Scalar::UInt8;
  std::uint64_t offset = 0;
  std::uint64_t count = 1;

  bool operator==(const Member &) const = default;
};

/// One element of a buffer. The bytes that no member covers are padding.
struct Layout {
  std::string name{};
  std::uint64_t bytes = 0;
  /// Empty if the type is not known.
  std::vector<Member> members{};

  static Layout of(Scalar scalar);
  bool operator==(const Layout &) const = default;
};

/// A pointer parameter, or a pointer inside a parameter that is a structure.
struct PointerParameter {
  std::uint64_t parameter = 0;
  std::uint64_t offset = 0;
  /// The parameter's name, and then the variable that every launch passes for it, if there is one.
  std::vector<std::string> names{};
  Layout element{};
  bool isConst = false;
  /// The kernel stores readings of the device's clock through it.
  bool holdsClock = false;
};

/// A kernel, or a function that only the device has.
struct DeviceFunction {
  /// As the program's folder names it.
  std::string file{};
  unsigned firstLine = 0;
  unsigned lastLine = 0;

  auto operator<=>(const DeviceFunction &) const = default;
};

struct SourceTypes {
  /// By the kernel's demangled signature.
  std::map<std::string, std::vector<PointerParameter>> kernels{};
  /// The elements of device variables, by demangled name.
  std::map<std::string, Layout> variables{};
  /// Each type that Thrust's vectors on the device hold, once.
  std::vector<Layout> vectorElements{};
  std::set<DeviceFunction> functions{};
  /// Whether any device code calls printf, and whether any reads the clock.
  bool kernelsPrint = false;
  bool kernelsReadClock = false;

  void merge(SourceTypes other);
};

} // namespace hipshift::types
