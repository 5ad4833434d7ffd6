// A graph is read when it is instantiated, and never changed. Each launch of it then counts as its kernels
// followed by its copies.

#include "verify/run/tracer/kernel_timer.h"
#include "verify/run/tracer/ledger.h"

#include <algorithm>

namespace hipshift::run::tracer {
namespace {

enum class NodeType : int { Kernel = 0, Copy = 1, Graph = 4 };

struct CudaKernelNode {
  void *function;
  Dim3 grid;
  Dim3 block;
  unsigned sharedBytes;
  void **arguments;
  void **extra;
};

struct HipKernelNode {
  Dim3 block;
  void **extra;
  void *function;
  Dim3 grid;
  void **arguments;
  unsigned sharedBytes;
};

struct Work {
  std::vector<std::pair<const void *, KernelCall>> kernels;
  std::vector<std::pair<const void *, Copy>> copies;
};

struct Graphs {
  std::mutex mutex;
  std::map<const void *, Work> byExecutable;
};

KernelCall launchOf(const Runtime &runtime, const void *parameters) {
  const auto describe = [](const auto *node) {
    return describeLaunch(node->function, node->grid, node->block, node->arguments);
  };
  return &runtime == &Runtime::cuda ? describe(static_cast<const CudaKernelNode *>(parameters))
                                    : describe(static_cast<const HipKernelNode *>(parameters));
}

void readGraph(const Runtime &runtime, void *graph, Work &work) {
  std::size_t count = 0;
  runtime.call("GraphGetNodes", graph, nullptr, &count);
  std::vector<void *> nodes(count);
  if (count == 0 || !runtime.call("GraphGetNodes", graph, nodes.data(), &count))
    return;
  for (void *node : nodes) {
    NodeType type{};
    if (!runtime.call("GraphNodeGetType", node, &type))
      continue;
    if (HipKernelNode larger{};
        type == NodeType::Kernel && runtime.call("GraphKernelNodeGetParams", node, &larger))
      work.kernels.emplace_back(node, launchOf(runtime, &larger));
    if (void *child = nullptr;
        type == NodeType::Graph && runtime.call("GraphChildGraphNodeGetGraph", node, &child))
      readGraph(runtime, child, work);
    if (type != NodeType::Copy)
      continue;
    if (Copy3D copy{}; runtime.call("GraphMemcpyNodeGetParams", node, &copy) && copy.from.start != nullptr)
      work.copies.emplace_back(node, Copy::of(copy));
    else
      ledger().missed("a copy in a graph");
  }
}

template <class Change> void changeWork(const void *executable, Change change) {
  auto &graphs = immortal<Graphs>();
  const std::scoped_lock lock(graphs.mutex);
  change(graphs.byExecutable[executable]);
}

void instantiated(const Call &call, const void *executable, void *graph) {
  Work read;
  readGraph(call.runtime(), graph, read);
  changeWork(executable, [&](Work &work) { work = std::move(read); });
}

template <class Value>
void replace(std::vector<std::pair<const void *, Value>> &nodes, const void *node, const Value &value) {
  for (auto &[known, old] : nodes)
    if (known == node)
      old = value;
}

void changedKernel(const Call &call, const void *executable, const void *node, const void *parameters) {
  const KernelCall launch = launchOf(call.runtime(), parameters);
  changeWork(executable, [&](Work &work) { replace(work.kernels, node, launch); });
}

void changedCopy(const void *executable, const void *node, const Copy &copy) {
  changeWork(executable, [&](Work &work) { replace(work.copies, node, copy); });
}

template <class Real> int launchGraph(const Call &call, const void *executable, Stream stream, Real real) {
  static const auto *const name = new std::string("<graph>");
  TimedLaunch timed(call, stream, *name);
  const int status = timed.end(real());
  if (status != 0 || !call.records())
    return status;
  Work launched;
  changeWork(executable, [&](const Work &work) { launched = work; });
  for (const auto &[node, kernel] : launched.kernels)
    ledger().launched(call, stream, kernel, true);
  for (const auto &[node, copy] : launched.copies)
    ledger().copied(call, copy, stream);
  return status;
}

} // namespace

// clang-format off
// What follows the graph differs from version to version, and is passed on as it is.
#define INSTANTIATES (void **executable, void *graph, void *a, void *b, void *c), \
  AFTER((executable, graph, a, b, c), instantiated(call, *executable, graph))
HOOK(GraphInstantiate, INSTANTIATES)
HOOK(GraphInstantiateWithFlags, INSTANTIATES)
HOOK_CU(GraphInstantiateWithFlags, INSTANTIATES)
HOOK_STREAMS(GraphInstantiateWithParams, _ptsz, INSTANTIATES)
HOOK(GraphExecUpdate, (void *executable, void *graph, void *a, void *b),
     AFTER((executable, graph, a, b), instantiated(call, executable, graph)))
HOOK(GraphExecDestroy, (void *executable),
     AFTER((executable), changeWork(executable, [](Work &work) { work = {}; })))
#define LAUNCHES_GRAPH (void *executable, Stream stream), \
  return launchGraph(call, executable, call.stream(stream), [&] { return real(executable, stream); });
HOOK_STREAMS(GraphLaunch, _ptsz, LAUNCHES_GRAPH)
HOOK_CU(GraphLaunch, LAUNCHES_GRAPH)

HOOK(GraphExecKernelNodeSetParams, (void *executable, void *node, const void *parameters),
     AFTER((executable, node, parameters), changedKernel(call, executable, node, parameters)))
HOOK(GraphExecMemcpyNodeSetParams, (void *executable, void *node, const Copy3D *parameters),
     AFTER((executable, node, parameters), changedCopy(executable, node, Copy::of(*parameters))))
HOOK(GraphExecMemcpyNodeSetParams1D, (void *executable, void *node, void *to, const void *from, size_t bytes, Direction way),
     AFTER((executable, node, to, from, bytes, way), changedCopy(executable, node, Copy::linear({to}, {from}, bytes, way))))
HOOK(GraphExecMemcpyNodeSetParamsFromSymbol,
     (void *executable, void *node, void *to, const void *symbol, size_t bytes, size_t offset, Direction way),
     AFTER((executable, node, to, symbol, bytes, offset, way),
           changedCopy(executable, node, Copy::linear({to}, {symbol, offset}, bytes, way))))
// clang-format on

} // namespace hipshift::run::tracer
