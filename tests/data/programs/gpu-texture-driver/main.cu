// Arrays, textures and surfaces made through the driver API, and used by a kernel of the runtime's.
#include <cuda.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) \
  if ((call) != CUDA_SUCCESS) printf("line %d failed\n", __LINE__), exit(1)

__global__ void resample(cudaTextureObject_t from, cudaSurfaceObject_t to) {
  const float2 value = tex2D<float2>(from, threadIdx.x * 0.3125f, threadIdx.y * 0.4375f);
  surf3Dwrite(value.x - value.y, to, threadIdx.x * 4, threadIdx.y, 1);
}

int main() {
  cudaFree(nullptr);
  unsigned char texels[3][5][2];
  for (int index = 0; index < 30; ++index) texels[index / 10][index / 2 % 5][index % 2] = index * 83;

  const CUDA_ARRAY_DESCRIPTOR plane = {5, 3, CU_AD_FORMAT_UNSIGNED_INT8, 2};
  const CUDA_ARRAY3D_DESCRIPTOR box = {4, 3, 2, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_SURFACE_LDST};
  CUarray source, target;
  CHECK(cuArrayCreate(&source, &plane));
  CHECK(cuArray3DCreate(&target, &box));
  CUDA_MEMCPY2D upload = {};
  upload.srcMemoryType = CU_MEMORYTYPE_HOST;
  upload.srcHost = texels;
  upload.srcPitch = upload.WidthInBytes = 10;
  upload.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  upload.dstArray = source;
  upload.Height = 3;
  CHECK(cuMemcpy2D(&upload));

  CUDA_RESOURCE_DESC resource = {};
  resource.resType = CU_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = source;
  CUDA_TEXTURE_DESC description = {};
  description.addressMode[1] = CU_TR_ADDRESS_MODE_MIRROR;
  description.filterMode = CU_TR_FILTER_MODE_LINEAR;
  description.flags = CU_TRSF_NORMALIZED_COORDINATES;
  CUtexObject texture;
  CUsurfObject surface;
  CHECK(cuTexObjectCreate(&texture, &resource, &description, nullptr));
  resource.res.array.hArray = target;
  CHECK(cuSurfObjectCreate(&surface, &resource));
  resample<<<1, dim3(4, 3)>>>(texture, surface);

  float results[12];
  CUDA_MEMCPY3D download = {};
  download.srcMemoryType = CU_MEMORYTYPE_ARRAY;
  download.srcArray = target;
  download.srcZ = 1;
  download.dstMemoryType = CU_MEMORYTYPE_HOST;
  download.dstHost = results;
  download.dstPitch = download.WidthInBytes = 16;
  download.dstHeight = download.Height = 3;
  download.Depth = 1;
  CHECK(cuMemcpy3D(&download));
  for (float result : results) printf("%.9g\n", result);

  CUDA_ARRAY_DESCRIPTOR kept;
  int width = 0;
  CHECK(cuArrayGetDescriptor(&kept, source));
  CHECK(cuDeviceGetAttribute(&width, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH, 0));
  printf("%zu x %zu, format %d, %u channels; limit %d\n", kept.Width, kept.Height, (int)kept.Format, kept.NumChannels, width);
  CHECK(cuTexObjectDestroy(texture));
  CHECK(cuSurfObjectDestroy(surface));
  CHECK(cuArrayDestroy(source));
  CHECK(cuArrayDestroy(target));
}
