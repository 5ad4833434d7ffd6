// What the runtime answers, refuses and prints, and device code that needs more than single instructions.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

#include <cstdio>

namespace cg = cooperative_groups;
#define SHOW(call) show(#call, call)
#define LAUNCH(...) __VA_ARGS__; show(#__VA_ARGS__, cudaPeekAtLastError())
void show(const char *call, cudaError_t result) {
  printf("%s: %s\n", call, cudaGetErrorName(result));
  cudaGetLastError();
}

struct Shape { virtual __device__ int area() const = 0; };
struct Square : Shape { int side = 7; __device__ int area() const override { return side * side; } };
struct Strip : Shape { __device__ int area() const override { return 3; } };
struct __attribute__((packed)) Packed { char tag; int *where; };
struct Large { char tag; double weight; int values[5]; };
__device__ int table[4] = {1, 2, 3, 4};
__device__ Packed packed = {1, table + 2};
__constant__ const char *names[2] = {"even", "odd"};
__managed__ int total = 100;

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ Large bumped(Large large, int index) { ++large.values[index]; return large; }

__global__ void language(Large large) {
  Shape *shape = threadIdx.x % 2 ? (Shape *)new Square : new Strip;
  printf("%s %d %d %d %d|%5.2f|%lld|%c|%hx|%-4u|%%\n", names[threadIdx.x % 2], shape->area(), fibonacci(9 + threadIdx.x), *packed.where,
         bumped(large, threadIdx.x).values[1], large.weight, 1ll << 40, large.tag, -1, threadIdx.x);
  printf("second line of %d\n", threadIdx.x);
  free(shape);
}

__global__ void acrossTheGrid(int *sums) {
  const cg::grid_group grid = cg::this_grid();
  const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  const int sum = cg::reduce(tile, (int)grid.thread_rank(), cg::plus<int>());
  if (tile.thread_rank() == 0) sums[grid.thread_rank() / 64] = sum;
  grid.sync();
  if (grid.thread_rank() < grid.size() / 64) atomicAdd(&total, sums[grid.size() / 64 - 1 - grid.thread_rank()]);
}

__global__ void __launch_bounds__(64) bounded() {}
__global__ void withShared(int *out) {
  extern __shared__ int dynamic[];
  __shared__ int fixed[100];
  dynamic[threadIdx.x] = fixed[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] += dynamic[0] + fixed[threadIdx.x / 2];
}

void launches(int *device) {
  LAUNCH(bounded<<<0, 1>>>());
  LAUNCH(bounded<<<dim3(1, 65536), 1>>>());
  LAUNCH(withShared<<<1, dim3(1, 1, 65)>>>(device));
  LAUNCH(withShared<<<1, dim3(64, 32)>>>(device));
  LAUNCH(bounded<<<1, 65>>>());
  LAUNCH(withShared<<<1, 1, 49152>>>(device));
  SHOW(cudaFuncSetAttribute(withShared, cudaFuncAttributeMaxDynamicSharedMemorySize, 227 << 10));
  SHOW(cudaFuncSetAttribute(withShared, cudaFuncAttributeMaxDynamicSharedMemorySize, 100 << 10));
  LAUNCH(withShared<<<1, 1, 102400>>>(device));
  void *arguments[] = {&device};
  SHOW(cudaLaunchCooperativeKernel((void *)acrossTheGrid, 100000, 128, arguments));
  SHOW(cudaLaunchCooperativeKernel((void *)acrossTheGrid, 20, 128, arguments));
  cudaDeviceSynchronize();
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, withShared);
  printf("total %d; %zu shared bytes, %d registers, PTX %d; blocks:", total, attributes.sharedSizeBytes, attributes.numRegs, attributes.ptxVersion);
  for (int threads : {32, 96, 256, 1024})
    for (int shared : {0, 7000, 100 << 10}) {
      int blocks = 0;
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, withShared, threads, shared);
      printf(" %d", blocks);
    }
  printf("\n");
}

void memory(int *device) {
  int host[8] = {}, *pinned, *managed;
  size_t pitch;
  cudaMallocHost(&pinned, sizeof host);
  SHOW(cudaMallocManaged(&managed, 0));
  SHOW(cudaMalloc(&managed, 1ull << 50));
  SHOW(cudaMemcpy(host, device, 8, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, host, 8, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(device, host, 8, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy(device, device + 4, 8, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(pinned, device, 8, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy(device, host, 8, (cudaMemcpyKind)9));
  SHOW(cudaMemcpy2D(device, 4, host, 8, 8, 2, cudaMemcpyDefault));
  SHOW(cudaMemcpyToSymbol(table, host, 20));
  SHOW(cudaMemcpyToSymbol(host, host, 4));
  SHOW(cudaMemset(host, 0, 4));
  SHOW(cudaFree(pinned));
  SHOW(cudaFree(device + 1));
  SHOW(cudaFreeHost(device));
  SHOW(cudaSetDevice(99));
  cudaMallocPitch(&managed, &pitch, 20, 2);
  cudaMallocManaged(&managed, 4);
  printf("pitch %zu; pointers:", pitch);
  for (void *pointer : {host + 0, device, pinned, managed}) {
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, pointer);
    printf(" %d/%d/%d/%d", attributes.type, attributes.device, attributes.hostPointer == pointer, attributes.devicePointer == pointer);
  }
  cudaFree(device + 1);
  cudaDeviceSynchronize();
  printf("\nan error outlasts a success: %s", cudaGetErrorString(cudaGetLastError()));
  printf(", until it is read: %s\n", cudaGetErrorString(cudaGetLastError()));
}

void graphs(int *device) {
  cudaStream_t stream;
  cudaEvent_t event;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphExecUpdateResultInfo update;
  float milliseconds;
  int lowest, highest, result = 0;
  size_t edges = 0;
  cudaDeviceGetStreamPriorityRange(&lowest, &highest);
  cudaStreamCreate(&stream);
  cudaEventCreate(&event);
  SHOW(cudaEventElapsedTime(&milliseconds, event, event));
  cudaMemset(device, 0, 4);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (int step = 0; step < 3; ++step) withShared<<<1, 32, 128, stream>>>(device);
  SHOW(cudaStreamEndCapture(stream, &graph));
  cudaGraphGetEdges(graph, nullptr, nullptr, &edges);
  cudaGraphInstantiate(&executable, graph, 0);
  SHOW(cudaGraphExecUpdate(executable, graph, &update));
  for (int step = 0; step < 2; ++step) cudaGraphLaunch(executable, stream);
  cudaMemcpy(&result, device, 4, cudaMemcpyDeviceToHost);
  printf("priorities %d to %d, %zu edges, result %d\n", lowest, highest, edges, result);
}

void libraries() {
  std::vector<unsigned> keys(50000);
  for (unsigned index = 0; index < keys.size(); ++index) keys[index] = index * 2654435761u >> 7;
  thrust::device_vector<unsigned> values(keys), sums(keys.size());
  thrust::sort(values.begin(), values.end());
  size_t bytes = 0;
  cub::DeviceScan::InclusiveSum(nullptr, bytes, values.begin(), sums.begin(), (int)keys.size());
  thrust::device_vector<char> scratch(bytes);
  cub::DeviceScan::InclusiveSum(scratch.data().get(), bytes, values.begin(), sums.begin(), (int)keys.size());
  printf("sorted %u, scanned %u, reduced %u\n", (unsigned)values[1234], (unsigned)sums[40000], thrust::reduce(sums.begin(), sums.end()));
}

int main() {
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, 0);
  printf("%d.%d, %d multiprocessors, shared %zu %zu %zu %zu, %d blocks, alignments %zu %zu, textures %d %d %d\n", p.major, p.minor, p.multiProcessorCount,
         p.sharedMemPerBlock, p.sharedMemPerBlockOptin, p.sharedMemPerMultiprocessor, p.reservedSharedMemPerBlock, p.maxBlocksPerMultiProcessor,
         p.textureAlignment, p.texturePitchAlignment, p.maxTexture2DLinear[2], p.maxTexture3DAlt[2], p.maxSurfaceCubemapLayered[1]);
  language<<<1, 3>>>({'q', 2.125, {10, 20, 30}});
  printf("the host's line comes first\n");
  cudaDeviceSynchronize();
  int *device;
  cudaMalloc(&device, 4096);
  launches(device);
  memory(device);
  graphs(device);
  libraries();
}
