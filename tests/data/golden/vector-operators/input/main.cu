#include <cstdio>

// Not what HIP's operators of the same names do.
typedef float2 Complex;
__host__ __device__ Complex operator*(Complex a, Complex b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
__host__ __device__ Complex operator+(const Complex &a, float real) { return {a.x + real, a.y}; }
__host__ __device__ Complex &operator*=(Complex &a, const Complex &b) { return a = a * b; }
__host__ __device__ Complex operator-(Complex a) { return {a.x, -a.y}; }
#ifdef WITH_DOUBLES
__host__ __device__ double2 operator/(double2 a, double2 b);
#endif

struct Point { float x, y; };
__host__ __device__ Point operator+(Point a, float2 b) { return {a.x + b.x, a.y + b.y}; }

__global__ void compute(Complex *z) {
  z[0] *= z[0] + 1;
  z[1] = -z[0] + 0.5f;
}

int main() {
  Complex *z;
  cudaMallocManaged(&z, 2 * sizeof *z);
  z[0] = {1, 2};
  compute<<<1, 1>>>(z);
  cudaDeviceSynchronize();
  const Point moved = Point{1, 1} + z[0] * z[1];
  std::printf("%g %g %g %g %g\n", z[0].x, z[0].y, z[1].x, z[1].y, moved.x);
}
