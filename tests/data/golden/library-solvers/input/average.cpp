#include <nccl.h>

ncclResult_t sumOverDevices(float **gradients, size_t count, ncclComm_t *ranks, cudaStream_t *streams, int devices) {
  ncclGroupStart();
  for (int device = 0; device < devices; ++device)
    ncclAllReduce(gradients[device], gradients[device], count, ncclFloat, ncclSum, ranks[device], streams[device]);
  return ncclGroupEnd();
}
