// A PyTorch operator that sums each row of a matrix, with one warp for each row.
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

__global__ void sumRows(const float *matrix, float *sums, int rows, int columns) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % C10_WARP_SIZE;
  if (row >= rows)
    return;
  float sum = 0;
  for (int column = lane; column < columns; column += 32)
    sum += matrix[row * columns + column];
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, step);
  if (lane == 0)
    sums[row] = sum;
}

at::Tensor rowSums(const at::Tensor &matrix) {
  const int rows = matrix.size(0), columns = matrix.size(1);
  const at::Tensor packed = matrix.contiguous(), sums = matrix.new_empty({rows});
  sumRows<<<(rows + 3) / 4, 128, 0, c10::cuda::getCurrentCUDAStream()>>>(packed.data_ptr<float>(),
                                                                         sums.data_ptr<float>(), rows, columns);
  return sums;
}

TORCH_LIBRARY(sample, library) { library.def("row_sums", rowSums); }
