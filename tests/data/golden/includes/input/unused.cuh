inline cudaError_t wait(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
