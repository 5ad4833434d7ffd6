#pragma once

#include "lib/analysis/code.h"
#include "lib/source/tokens.h"

#include <compare>
#include <map>
#include <set>

// What the AST knows, as plain data keyed by position in a file. Passes read these and never Clang's own
// types, so each file is rewritten once, with what all the units that include it have found.
namespace hipshift::frontend {

/// What a token that is spelled like a rule's name refers to. A macro's body can refer to both.
struct NameUse {
  bool vendor = false;
  bool program = false;
  /// For a member of one of the vendor's structs: "Struct.member".
  std::string member;
  /// For a function: the type of each overload that was chosen, after "host " if only the host can call it.
  std::set<std::string> signatures;
};

enum class ObservationKind {
  /// `##` made the vendor's name `text` in the macro that is expanded here.
  PastedName,
  /// The program declares `text`, which HIP's headers take for themselves.
  ReservedName,
  /// The `operator` of the program's own operator on built-in vectors.
  VectorOperator,
  /// A use of such an operator that is a template.
  TemplateVectorOperator,
  /// A number that is converted to the type `text` for such an operator, or for a function that HIP
  /// overloads.
  ConvertedOperand,
  /// The name of the program's overload of one of CUDA's functions, which HIP may have too.
  OwnOverload,
  /// The name of a function that takes CUresult where an overload takes cudaError_t.
  DriverOverload,
  /// The name of a function of the program's that takes cudaError_t.
  RuntimeOverload,
  /// A CUdeviceptr that is an operand of the arithmetic operator `text`.
  DevicePointerArithmetic,
  /// One of the vendor's ordering operators on the half-precision type `text`.
  HalfComparison,
  /// The name of a __shared__ variable whose constructor does something.
  SharedWithConstructor,
  /// Code that nvcc takes, and Clang only with the warning `text` turned off.
  StrictDiagnostic,
  /// The name of one of the vendor's functions, which has `text` parameters, where its address is taken.
  FunctionAddress,
  /// The definition of the vendor's function `text`.
  DefinedVendorFunction,
  /// A call on the host of `text`, one of the maths functions that CUDA adds to C's.
  HostMath,
};

struct Observation {
  ObservationKind kind = ObservationKind::PastedName;
  source::Offset offset = 0;
  /// The last token of an expression.
  source::Offset last = 0;
  std::string text{};

  auto operator<=>(const Observation &) const = default;
};

/// A change that a rule about meaning asks for. It is the same for every unit and instance that has the code.
struct AstEdit {
  source::Offset begin = 0;
  source::Offset end = 0;
  /// Text to put around those bytes, in CUDA's spelling.
  std::string before{};
  std::string after{};
  /// Whether the original bytes are removed.
  bool replaces = false;
  /// The support header that it needs, if any.
  std::string support{};

  auto operator<=>(const AstEdit &) const = default;
};

/// A finding of such a rule.
struct Remark {
  source::Offset offset = 0;
  std::string id;
  std::string message;

  auto operator<=>(const Remark &) const = default;
};

struct FileFacts {
  /// Some unit that reaches the file parsed without error.
  bool parsed = false;
  /// The conditional branches that some such unit compiled.
  std::set<int> activeBranches;
  std::map<source::Offset, NameUse> names;
  std::set<Observation> observations;
  std::set<AstEdit> edits;
  std::set<Remark> remarks;

  void merge(const FileFacts &other);
};

struct Diagnostic {
  std::string file;
  source::Position position;
  std::string message;
  source::Offset offset = 0;
  /// For a warning that Clang makes an error by default: its name, as after -W.
  std::string warning{};
  /// For what is not declared: "name", "Struct.member", or "function/" for this form of a call.
  std::string missing{};
  /// Clang's number for it.
  unsigned id = 0;
  std::vector<Diagnostic> notes{};
};

struct ParseFailure {
  std::size_t source = 0;
  Diagnostic firstError;
};

struct ProjectFacts {
  /// In the order of the project's sources.
  std::vector<FileFacts> files;
  std::vector<ParseFailure> failures;
  /// What holds for the program as a whole, such as "host-memory-in-kernels".
  std::set<std::string, std::less<>> traits;
  analysis::Code code;
};

} // namespace hipshift::frontend
