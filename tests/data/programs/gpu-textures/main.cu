// Samples seeded textures at seeded and edge coordinates, and prints a hash of the bits of each case's results.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define CHECK(call) \
  if ((call) != cudaSuccess) printf("line %d failed\n", __LINE__), exit(1)

struct Point {
  float x, y, z, level;
  int layer;
};

enum Function { Fetch, Line, Plane, Volume, Lines, Planes, Cube, Cubes, Gather, PlaneLevel, VolumeLevel, Bytes, Shorts };

__global__ void sample(Function function, cudaTextureObject_t texture, const Point *points, float4 *results) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const Point p = points[index];
  float4 r = make_float4(0, 0, 0, 0);
  switch (function) {
  case Fetch: r = tex1Dfetch<float4>(texture, (int)p.x); break;
  case Line: tex1D(&r.x, texture, p.x); break;
  case Plane: r = tex2D<float4>(texture, p.x, p.y); break;
  case Volume: r.x = tex3D<float>(texture, p.x, p.y, p.z); break;
  case Lines: r.x = tex1DLayered<float>(texture, p.x, p.layer); break;
  case Planes: r.x = tex2DLayered<float>(texture, p.x, p.y, p.layer); break;
  case Cube: r.x = texCubemap<float>(texture, p.x, p.y, p.z); break;
  case Cubes: r.x = texCubemapLayered<float>(texture, p.x, p.y, p.z, p.layer); break;
  case Gather: r = tex2Dgather<float4>(texture, p.x, p.y, 1); break;
  case PlaneLevel: r.x = tex2DLod<float>(texture, p.x, p.y, p.level); break;
  case VolumeLevel: r.x = tex3DLod<float>(texture, p.x, p.y, p.z, p.level); break;
  case Bytes: {
    const uchar4 bytes = tex2D<uchar4>(texture, p.x, p.y);
    r = make_float4(bytes.x, bytes.y, bytes.z, bytes.w);
    break;
  }
  case Shorts: r.x = tex2D<short>(texture, p.x, p.y); break;
  }
  results[index] = r;
}

unsigned next() {
  static unsigned state = 1;
  state = state * 1664525u + 1013904223u;
  return state >> 8;
}

// In [-1, 1), and exact, so that no compiler's rounding changes an input.
float uniform() { return (float)((int)next() - (1 << 23)) / (1 << 23); }

std::vector<char> randomTexels(cudaChannelFormatDesc format, size_t bytes) {
  std::vector<char> texels(bytes);
  for (size_t at = 0; at < bytes; at += format.x / 8) {
    unsigned bits = next();
    if (format.f == cudaChannelFormatKindFloat && format.x == 32) {
      const float value = ldexpf(uniform(), (int)(bits % 12));
      memcpy(&bits, &value, 4);
    } else if (format.f == cudaChannelFormatKindFloat) {
      bits &= 0xbfff;
    }
    memcpy(&texels[at], &bits, format.x / 8);
  }
  return texels;
}

size_t texelBytes(cudaChannelFormatDesc format) { return (format.x + format.y + format.z + format.w) / 8; }

void fill(cudaArray_t array) {
  cudaChannelFormatDesc format;
  cudaMemcpy3DParms copy = {};
  unsigned flags;
  CHECK(cudaArrayGetInfo(&format, &copy.extent, &flags, array));
  copy.extent = make_cudaExtent(copy.extent.width, std::max<size_t>(copy.extent.height, 1), std::max<size_t>(copy.extent.depth, 1));
  const size_t row = copy.extent.width * texelBytes(format);
  std::vector<char> texels = randomTexels(format, row * copy.extent.height * copy.extent.depth);
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), row, copy.extent.width, copy.extent.height);
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  CHECK(cudaMemcpy3D(&copy));
}

cudaResourceDesc inArray(cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  CHECK(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
  fill(resource.res.array.array);
  return resource;
}

cudaResourceDesc inMipmap(cudaChannelFormatDesc format, cudaExtent extent, unsigned levels) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeMipmappedArray;
  CHECK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, extent, levels));
  for (unsigned level = 0; level < levels; ++level) {
    cudaArray_t array;
    CHECK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
    fill(array);
  }
  return resource;
}

// Linear memory if the height is 0.
cudaResourceDesc inMemory(cudaChannelFormatDesc format, size_t width, size_t height) {
  const size_t pitch = 512;
  const std::vector<char> texels = randomTexels(format, pitch * std::max<size_t>(height, 1));
  void *memory;
  CHECK(cudaMalloc(&memory, texels.size()));
  CHECK(cudaMemcpy(memory, texels.data(), texels.size(), cudaMemcpyHostToDevice));
  cudaResourceDesc resource = {};
  resource.resType = height ? cudaResourceTypePitch2D : cudaResourceTypeLinear;
  if (height)
    resource.res.pitch2D = {memory, format, width, height, pitch};
  else
    resource.res.linear = {memory, format, width * texelBytes(format)};
  return resource;
}

// Half of the points lie on a fine grid, where roundings tie.
std::vector<Point> pointsFor(Function function, float reach) {
  const float edges[] = {0, -0.0f, 1, -1, 0.5f, 2, 1e-30f, -1e-30f, 0.99999994f, 1.0000001f,
                         1000000.25f, -65536.25f, 3e38f, -3e38f, INFINITY, -INFINITY, NAN};
  const bool isCube = function == Cube || function == Cubes;
  std::vector<Point> points(1024);
  for (size_t index = 0; index < points.size(); ++index) {
    const auto coordinate = [&] {
      // A direction needs a division, which NVIDIA approximates; these divide exactly.
      if (isCube) return (float)((int)(next() % 513) - 256) / 256;
      if (index < 64 && function != Fetch) return edges[next() % (sizeof edges / sizeof *edges)];
      return (index % 2 ? uniform() : floorf(uniform() * 4096) / 4096) * reach;
    };
    Point &p = points[index];
    p = {coordinate(), coordinate(), coordinate(), uniform() * 4 + 2, (int)(next() % 7) - 2};
    if (isCube) (index % 3 == 0 ? p.x : index % 3 == 1 ? p.y : p.z) = index % 2 ? 1 : -1;
  }
  return points;
}

unsigned hashOf(Function function, const cudaResourceDesc &resource, const cudaTextureDesc &description) {
  const std::vector<Point> points = pointsFor(function, description.normalizedCoords ? 2 : 16);
  static Point *devicePoints;
  static float4 *deviceResults;
  if (!devicePoints) {
    CHECK(cudaMalloc(&devicePoints, points.size() * sizeof(Point)));
    CHECK(cudaMalloc(&deviceResults, points.size() * sizeof(float4)));
  }
  cudaTextureObject_t texture = 0;
  CHECK(cudaCreateTextureObject(&texture, &resource, &description, nullptr));
  CHECK(cudaMemcpy(devicePoints, points.data(), points.size() * sizeof(Point), cudaMemcpyHostToDevice));
  sample<<<points.size() / 128, 128>>>(function, texture, devicePoints, deviceResults);
  std::vector<unsigned> words(points.size() * 4);
  CHECK(cudaMemcpy(words.data(), deviceResults, words.size() * 4, cudaMemcpyDeviceToHost));
  CHECK(cudaDestroyTextureObject(texture));
  unsigned hash = 0;
  for (unsigned word : words) hash = ((hash << 5 | hash >> 27) ^ word) * 16777619u;
  return hash;
}

// One line for each filter and kind of coordinate; the columns are wrap, clamp, mirror, border and a mixture.
void show(const char *name, Function function, const cudaResourceDesc &resource, cudaTextureDesc description = {}) {
  const float border[4] = {0.3f, -0.7f, 2.5f, 0.123456f};
  memcpy(description.borderColor, border, sizeof border);
  const int filters = function == Bytes || function == Shorts ? 1 : 2;
  for (int filter = 0; filter < filters; ++filter)
    for (int normalized = resource.resType == cudaResourceTypeMipmappedArray; normalized <= (function != Fetch); ++normalized) {
      description.filterMode = filter ? cudaFilterModeLinear : cudaFilterModePoint;
      description.normalizedCoords = normalized;
      printf("%-22s %-6s %-10s", name, filter ? "linear" : "point", normalized ? "normalised" : "texels");
      for (int mode = 0; mode < 5; ++mode) {
        for (int axis = 0; axis < 3; ++axis)
          description.addressMode[axis] = (cudaTextureAddressMode)(mode < 4 ? mode : (axis + 2) % 4);
        printf(" %08x", hashOf(function, resource, description));
      }
      printf("\n");
    }
}

int main() {
  const cudaChannelFormatDesc one = cudaCreateChannelDesc<float>();
  const cudaExtent plane = make_cudaExtent(13, 7, 0), volume = make_cudaExtent(13, 7, 3);
  cudaTextureDesc asFloat = {};
  asFloat.readMode = cudaReadModeNormalizedFloat;

  show("linear float2", Fetch, inMemory(cudaCreateChannelDesc<float2>(), 11, 0));
  show("linear uchar4", Fetch, inMemory(cudaCreateChannelDesc<uchar4>(), 11, 0), asFloat);
  show("pitched", Plane, inMemory(cudaCreateChannelDesc<float4>(), 13, 7));
  for (size_t width : {1, 13, 8191, 8193, 65535, 65537}) {
    char name[32];
    snprintf(name, sizeof name, "1D of %zu", width);
    show(name, Line, inArray(one, make_cudaExtent(width, 0, 0)));
  }
  show("2D float", Plane, inArray(one, plane));
  show("2D half4", Plane, inArray(cudaCreateChannelDescHalf4(), plane));
  show("2D uchar4", Plane, inArray(cudaCreateChannelDesc<uchar4>(), plane), asFloat);
  show("2D char4", Plane, inArray(cudaCreateChannelDesc<char4>(), plane), asFloat);
  show("2D ushort2", Plane, inArray(cudaCreateChannelDesc<ushort2>(), plane), asFloat);
  show("2D short4", Plane, inArray(cudaCreateChannelDesc<short4>(), plane), asFloat);
  show("2D uchar4 as integers", Bytes, inArray(cudaCreateChannelDesc<uchar4>(), plane));
  show("2D short as integers", Shorts, inArray(cudaCreateChannelDesc<short>(), plane));
  show("3D", Volume, inArray(one, volume));
  show("3D uchar", Volume, inArray(cudaCreateChannelDesc<unsigned char>(), volume), asFloat);
  show("1D layered", Lines, inArray(one, make_cudaExtent(13, 0, 3), cudaArrayLayered));
  show("2D layered", Planes, inArray(one, volume, cudaArrayLayered));
  show("cubemap", Cube, inArray(one, make_cudaExtent(5, 5, 6), cudaArrayCubemap));
  show("cubemap layered", Cubes, inArray(one, make_cudaExtent(5, 5, 18), cudaArrayCubemap | cudaArrayLayered));
  show("gather", Gather, inArray(cudaCreateChannelDesc<float2>(), plane, cudaArrayTextureGather));

  const cudaChannelFormatDesc shorts = cudaCreateChannelDesc<unsigned short>();
  cudaTextureDesc levels = asFloat;
  levels.maxMipmapLevelClamp = 9;
  show("nearest level", PlaneLevel, inMipmap(shorts, plane, 4), levels);
  levels.mipmapFilterMode = cudaFilterModeLinear;
  show("between levels", PlaneLevel, inMipmap(shorts, plane, 4), levels);
  show("3D between levels", VolumeLevel, inMipmap(shorts, volume, 4), levels);
  levels.mipmapLevelBias = -0.7f;
  levels.minMipmapLevelClamp = 0.3f;
  levels.maxMipmapLevelClamp = 2.6f;
  show("biased levels", PlaneLevel, inMipmap(shorts, plane, 4), levels);
}
