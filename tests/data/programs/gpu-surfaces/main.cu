// Surfaces with their boundary modes, and the runtime's copies, queries and refusals for arrays.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) \
  if ((call) != cudaSuccess) printf("line %d failed\n", __LINE__), exit(1)

const cudaChannelFormatDesc words = cudaCreateChannelDesc<unsigned>();

struct Surface {
  cudaArray_t array;
  cudaSurfaceObject_t object;
  cudaExtent size;

  Surface(size_t width, size_t height, size_t depth, unsigned flags = 0)
      : size(make_cudaExtent(width, height ? height : 1, depth ? depth : 1)) {
    CHECK(cudaMalloc3DArray(&array, &words, make_cudaExtent(width, height, depth), flags | cudaArraySurfaceLoadStore));
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    CHECK(cudaCreateSurfaceObject(&object, &resource));
    std::vector<unsigned> contents(size.width * size.height * size.depth);
    for (size_t index = 0; index < contents.size(); ++index) contents[index] = 0x01020304u * (index + 1);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(contents.data(), width * 4, width, size.height);
    copy.dstArray = array;
    copy.extent = size;
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&copy));
  }
  ~Surface() {
    CHECK(cudaDestroySurfaceObject(object));
    CHECK(cudaFreeArray(array));
  }

  void show(const char *name) const {
    std::vector<unsigned> contents(size.width * size.height * size.depth);
    cudaMemcpy3DParms copy = {};
    copy.srcArray = array;
    copy.dstPtr = make_cudaPitchedPtr(contents.data(), size.width * 4, size.width, size.height);
    copy.extent = size;
    copy.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMemcpy3D(&copy));
    unsigned hash = 0;
    for (unsigned word : contents) hash = hash * 31 + word;
    printf("%s: %08x\n", name, hash);
  }
};

__device__ unsigned folded(unsigned word) { return word; }
__device__ unsigned folded(uint2 pair) { return pair.x + pair.y * 3; }

// One thread walks over and around the surface. A kernel cannot rely on reading what it wrote itself.
#define WALK(name, Wide, ...) \
  template <cudaSurfaceBoundaryMode mode> \
  __global__ void walk##name(cudaSurfaceObject_t surface, bool writes, unsigned *total) { \
    unsigned sum = 0; \
    for (int z = -1; z < 14; ++z) \
      for (int y = -1; y < 6; ++y) \
        for (int x = -8; x < 32; x += 8) \
          if (writes) { \
            surf##name##write(++sum, surface, 4 + __VA_ARGS__, mode); \
          } else { \
            Wide wide; \
            surf##name##read(&wide, surface, __VA_ARGS__, mode); \
            sum = sum * 31 + folded(wide) + surf##name##read<unsigned char>(surface, 3 + __VA_ARGS__, mode); \
          } \
    *total = sum; \
  } \
  void walk##name##InBothModes(const Surface &surface, unsigned *total) { \
    walk##name<cudaBoundaryModeZero><<<1, 1>>>(surface.object, false, total); \
    walk##name<cudaBoundaryModeClamp><<<1, 1>>>(surface.object, false, total + 1); \
    CHECK(cudaDeviceSynchronize()); \
    printf(#name " read: %08x %08x\n", total[0], total[1]); \
    walk##name<cudaBoundaryModeZero><<<1, 1>>>(surface.object, true, total); \
    surface.show(#name " written in zero mode"); \
    walk##name<cudaBoundaryModeClamp><<<1, 1>>>(surface.object, true, total); \
    surface.show(#name " written in clamp mode"); \
  }

WALK(1D, unsigned, x)
WALK(2D, uint2, x, y)
WALK(3D, uint2, x, y, z)
WALK(1DLayered, uint2, x, z)
WALK(2DLayered, uint2, x, y, z)
WALK(Cubemap, uint2, x, y, z)
WALK(CubemapLayered, uint2, x, y, z)

void copies() {
  Surface first(5, 4, 0), second(7, 3, 0), volume(5, 4, 3);
  unsigned host[32];
  for (unsigned index = 0; index < 32; ++index) host[index] = index * index;
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));

  CHECK(cudaMemcpyToArray(first.array, 8, 0, host, 60, cudaMemcpyHostToDevice));
  first.show("a run over four rows");
  CHECK(cudaMemcpy2DToArrayAsync(first.array, 4, 1, host + 9, 16, 12, 2, cudaMemcpyHostToDevice, stream));
  CHECK(cudaStreamSynchronize(stream));
  first.show("a rectangle");
  CHECK(cudaMemcpy2DArrayToArray(second.array, 12, 1, first.array, 4, 2, 16, 2));
  second.show("a rectangle of another array");
  CHECK(cudaMemcpyFromArray(host, second.array, 20, 0, 48, cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpy2DFromArray(host + 12, 12, first.array, 8, 1, 8, 3, cudaMemcpyDeviceToHost));
  for (unsigned index = 0; index < 21; ++index) printf("%x%c", host[index], index < 20 ? ' ' : '\n');

  cudaMemcpy3DParms copy = {};
  copy.srcArray = second.array;
  copy.srcPos = make_cudaPos(3, 1, 0);
  copy.dstArray = volume.array;
  copy.dstPos = make_cudaPos(1, 2, 2);
  copy.extent = make_cudaExtent(3, 2, 1);
  copy.kind = cudaMemcpyDeviceToDevice;
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t runnable;
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &copy));
  CHECK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  CHECK(cudaGraphLaunch(runnable, stream));
  CHECK(cudaStreamSynchronize(stream));
  volume.show("a graph's copy between arrays");

  copy.dstPos.x = 3;
  printf("refuses a box past the edge: %d\n", cudaMemcpy3D(&copy) == cudaErrorInvalidValue);
  printf("refuses a rectangle past the edge: %d\n",
         cudaMemcpy2DToArray(first.array, 4, 0, host, 20, 20, 1, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
}

void queriesAndRefusals() {
  cudaArray_t array;
  const cudaChannelFormatDesc three = cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindUnsigned);
  printf("refuses three channels: %d\n", cudaMallocArray(&array, &three, 4, 4) != cudaSuccess);
  printf("refuses a cube of five faces: %d\n",
         cudaMalloc3DArray(&array, &words, make_cudaExtent(4, 4, 5), cudaArrayCubemap) != cudaSuccess);

  const Surface surface(5, 4, 0);
  cudaResourceDesc resource;
  CHECK(cudaGetSurfaceObjectResourceDesc(&resource, surface.object));
  cudaTextureDesc description = {};
  cudaTextureObject_t texture;
  description.filterMode = cudaFilterModeLinear;
  printf("refuses to filter integers: %d\n", cudaCreateTextureObject(&texture, &resource, &description, nullptr) != cudaSuccess);
  description = {};
  description.addressMode[1] = cudaAddressModeBorder;
  CHECK(cudaCreateTextureObject(&texture, &resource, &description, nullptr));
  description = {};
  CHECK(cudaGetTextureObjectTextureDesc(&description, texture));
  printf("keeps its descriptions: %d %d\n", resource.res.array.array == surface.array, description.addressMode[1]);

  cudaDeviceProp properties;
  int layers = 0;
  CHECK(cudaGetDeviceProperties(&properties, 0));
  CHECK(cudaDeviceGetAttribute(&layers, cudaDevAttrMaxTexture2DLayeredLayers, 0));
  printf("limits: %d %d %d %d\n", properties.maxTexture2D[0], properties.maxTexture3D[2], layers, properties.textureAlignment > 0);
}

int main() {
  unsigned *total;
  CHECK(cudaMallocHost(&total, 8));
  walk1DInBothModes(Surface(6, 0, 0), total);
  walk2DInBothModes(Surface(5, 4, 0), total);
  walk3DInBothModes(Surface(5, 4, 3), total);
  walk1DLayeredInBothModes(Surface(5, 0, 3, cudaArrayLayered), total);
  walk2DLayeredInBothModes(Surface(5, 4, 3, cudaArrayLayered), total);
  walkCubemapInBothModes(Surface(5, 5, 6, cudaArrayCubemap), total);
  walkCubemapLayeredInBothModes(Surface(5, 5, 12, cudaArrayCubemap | cudaArrayLayered), total);
  copies();
  queriesAndRefusals();
}
