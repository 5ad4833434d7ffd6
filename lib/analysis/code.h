#pragma once

#include "lib/source/tokens.h"

#include <array>
#include <functional>
#include <map>
#include <set>

// Device code as the analyses see it: a tree with few kinds of node, made from the AST after macros,
// templates and constants have been resolved. It has no types, and an lvalue is its address. It is plain
// data, so that the functions of all units can be put together.
namespace hipshift::analysis {

/// Names a function, a variable or a field alike in every unit.
using Key = std::int64_t;

/// Bytes of one of the project's sources. An end that lies inside a macro is 0.
struct Span {
  std::uint32_t source = 0;
  source::Offset begin = 0;
  source::Offset end = 0;

  auto operator<=>(const Span &) const = default;
  [[nodiscard]] bool holds(source::Offset offset) const { return begin <= offset && offset < end; }
};

/// Each comment lists the node's children in brackets.
enum class Op : std::uint8_t {
  /// (statements). Its value is that of the last. `value` is 1 if it has braces.
  Block,
  /// Like a Block, but in a place where a port cannot insert statements, such as an expression.
  Sequence,
  /// (condition, then, else), also for ?:, && and ||.
  If,
  /// (condition, body, step). `value` is 1 if the body comes first.
  Loop,
  /// (selector, body)
  Switch,
  /// A label of any kind.
  Label,
  Break,
  Continue,
  Goto,
  /// (result), or no part.
  Return,
  /// (arguments) of the function `value`, where its body is not known or not wanted.
  Call,
  /// (binding of parameters, body, result) of the function `value`.
  Inlined,
  /// Begins the life of the local variable `value`.
  Declare,

  /// (the variables that the constant's expression names)
  Constant,
  /// The address of the local variable `value`.
  Local,
  /// The address of the global or shared variable `value`.
  Global,
  /// (address of an object), for its field `value`.
  Field,
  /// (pointer, index)
  Element,
  /// What the kernel's parameter number `value` holds at first.
  Argument,
  /// threadIdx and blockDim, in the dimension `value`.
  ThreadIndex,
  BlockSize,
  /// The thread's number in its block.
  Rank,
  /// A value that all threads of a block share, such as blockIdx.
  BlockConstant,
  /// (left, right) of the Operator `value`.
  Binary,
  /// (operands) of any other computation.
  Computed,

  /// (address)
  Load,
  /// (address) that is read anew each time: a volatile or atomic load. `value` is 1 if it asks whether a
  /// barrier's phase has ended.
  Poll,
  /// (address, value)
  Store,
  /// (address, operands) of the AtomicKind `value`.
  Atomic,
  Fence,
  /// All of a block's threads meet. `value` is 1 within a library's algorithm for a block.
  Barrier,
  /// (mask, operands) of the CollectiveKind `value`.
  Collective,
};

enum Operator : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Equal,
  Less
};
enum AtomicKind : std::uint8_t { CompareAndSwap, Exchange, Count, Combine };
enum CollectiveKind : std::uint8_t {
  WarpBarrier,
  Vote,
  Broadcast,
  Shuffle,
  ActiveMask,
  OfLibrary,
  MatrixProduct
};

/// The Global variables that stand for all dynamic shared memory, for PTX's barriers, and for those of every
/// pipeline.
enum HiddenVariable : std::int8_t {
  DynamicShared = -1,
  NamedBarriers = -2,
  ProducedStages = -3,
  ConsumedStages = -4
};

struct Node {
  Op op = Op::Sequence;
  std::int64_t value = 0;
  std::vector<Node> parts{};
  /// For a statement: its text, if a port may wrap it.
  Span span{};
  /// For a loop or a call: the place that a finding about it names.
  Span place{};

  /// A Kernel fills these in. A node's descendants have the numbers up to its `last`.
  const Node *parent = nullptr;
  std::uint32_t order = 0;
  std::uint32_t last = 0;

  const Node &operator[](std::size_t index) const { return parts[index]; }
  [[nodiscard]] bool holds(const Node &other) const { return order <= other.order && other.order <= last; }
  [[nodiscard]] bool is(Op wanted, std::int64_t with) const { return op == wanted && value == with; }
  /// The node and its descendants that pass the test, in the order of the text.
  [[nodiscard]] std::vector<const Node *> find(const std::function<bool(const Node &)> &test) const;
  [[nodiscard]] std::vector<const Node *> find(Op wanted) const;
};

struct Function {
  std::string name;
  Span span{};
  /// Those that it calls, destructors too.
  std::set<Key> callees{};
  /// One of the runtime's functions that it calls itself, if any.
  std::string runtimeCall{};

  /// The rest is for device code. An object is the first parameter of its methods.
  bool isDeviceCode = false;
  bool isKernel = false;
  /// It may be called through a pointer.
  bool isIndirect = false;
  std::vector<Key> parameters{};
  /// As written; empty for a constructor or a destructor.
  std::string resultType{};
  Node body{};
};

/// The threads of a block, in three dimensions.
using Shape = std::array<std::uint32_t, 3>;

struct Launch {
  /// 0 for a launch through a pointer.
  Key kernel = 0;
  /// Empty if they are not all known.
  std::set<Shape> shapes{};
  /// By the argument's number, the name of the call that allocated it, if nothing has used it since.
  std::map<std::int64_t, Span> freshArguments{};
  /// The block's size between <<< and >>>, if it can be changed, and with it the kernel's bound on it, if
  /// any.
  Span block{};
  Span bound{};

  auto operator<=>(const Launch &) const = default;
};

/// A project's functions, and so its call graph.
struct Code {
  std::map<Key, Function> functions;
  std::set<Launch> launches;
  /// The functions that streams call, by where they are handed over.
  std::map<Span, Key> callbacks;

  void merge(Code &&other);
  /// The functions that `start` may call at any depth, and itself.
  [[nodiscard]] std::set<Key> reachableFrom(Key start) const;
};

/// For the way from a worker to its parent.
std::vector<std::uint8_t> toBytes(const Node &tree);
Node treeFromBytes(const std::vector<std::uint8_t> &bytes);

} // namespace hipshift::analysis
