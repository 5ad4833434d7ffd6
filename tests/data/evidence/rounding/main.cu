// What is left of a product after its rounded self is taken away: nothing, unless the two are fused.
#include <cstdio>

__global__ void leftover(const float *in, float *out) {
  out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x] - in[32 + threadIdx.x];
}

__global__ void twice(float *out) { out[threadIdx.x] *= 2; }

int main() {
  float values[64], *in, *out;
  for (int index = 0; index < 32; ++index) {
    values[index] = 1.1f + index / 7.f;
    values[32 + index] = values[index] * values[index];
  }
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, 32 * sizeof(float));
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  leftover<<<1, 32>>>(in, out);
  twice<<<1, 32>>>(out);
  cudaMemcpy(values, out, 32 * sizeof(float), cudaMemcpyDeviceToHost);
  std::puts("done");
}
