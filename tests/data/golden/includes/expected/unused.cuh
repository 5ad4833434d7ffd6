inline hipError_t wait(hipStream_t stream) { return hipStreamSynchronize(stream); }
