// CUDA 11's texture references.
#include <cstdio>

texture<int> linear;
static texture<uchar4, cudaTextureType2D, cudaReadModeNormalizedFloat> picture;
texture<float, 2> pitched;

__global__ void fetch(float *out) {
  out[0] = tex1Dfetch(linear, 2);
  out[1] = tex2D(picture, 1.25f, 0.25f).y;
  out[2] = tex2D(pitched, 1.0f, 0.5f);
}

int main() {
  const int numbers[4] = {1, 2, 3, 4};
  const uchar4 pixels[4] = {{0, 51, 0, 0}, {0, 102, 0, 0}, {}, {}};
  const float row[2] = {10, 20};
  int *memory;
  float *out, *rows, host[3];
  size_t pitch;
  cudaMalloc(&memory, sizeof numbers);
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(memory, numbers, sizeof numbers, cudaMemcpyHostToDevice);
  cudaBindTexture(0, linear, memory, sizeof numbers);

  cudaArray *array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
  cudaMallocArray(&array, &format, 2, 2);
  cudaMemcpy2DToArray(array, 0, 0, pixels, 8, 8, 2, cudaMemcpyHostToDevice);
  picture.normalized = true;
  picture.addressMode[0] = cudaAddressModeWrap;
  cudaBindTextureToArray(picture, array, format);

  cudaMallocPitch(&rows, &pitch, sizeof row, 1);
  cudaMemcpy(rows, row, sizeof row, cudaMemcpyHostToDevice);
  pitched.filterMode = cudaFilterModeLinear;
  const cudaChannelFormatDesc single = cudaCreateChannelDesc<float>();
  cudaBindTexture2D(nullptr, &pitched, rows, &single, 2, 1, pitch);

  fetch<<<1, 1>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  std::printf("%g %g %g %d\n", host[0], host[1], host[2], cudaUnbindTexture(linear) == cudaSuccess);
}
