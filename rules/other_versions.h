// Declares what other versions of CUDA have and the installed one has not, so that their sources parse.
// Ports never see it.
#pragma clang system_header

// Texture references, which CUDA 12 removed. The parser reads this name in the place of `texture`.
template <class T, int dimensions = 1, int mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) HS_TREF {
  int normalized, sRGB;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
};
template <class T, int mode, int size> struct __hipshift_texel {
  typedef T type;
};
template <class T> struct __hipshift_texel<T, cudaReadModeNormalizedFloat, 1> {
  typedef float type;
};
template <class T> struct __hipshift_texel<T, cudaReadModeNormalizedFloat, 2> {
  typedef float2 type;
};
template <class T> struct __hipshift_texel<T, cudaReadModeNormalizedFloat, 4> {
  typedef float4 type;
};
template <class T, class Channel = decltype(T::x)>
__host__ __device__ char (&__hipshift_channels(T *))[sizeof(T) / sizeof(Channel)];
__host__ __device__ char (&__hipshift_channels(...))[1];
#define HIPSHIFT_FETCH(name)                                                                                 \
  template <class T, int dimensions, int mode, class... Place>                                               \
  __device__ typename __hipshift_texel<T, mode, sizeof(__hipshift_channels((T *)0))>::type name(             \
      HS_TREF<T, dimensions, mode>, Place...);
HIPSHIFT_FETCH(tex1Dfetch)
HIPSHIFT_FETCH(tex1D)
HIPSHIFT_FETCH(tex2D)
HIPSHIFT_FETCH(tex3D)
HIPSHIFT_FETCH(tex1DLayered)
HIPSHIFT_FETCH(tex2DLayered)
HIPSHIFT_FETCH(texCubemap)
#undef HIPSHIFT_FETCH
template <class Reference, class... Rest> cudaError_t cudaBindTexture(size_t *, const Reference &, Rest...);
template <class Reference, class... Rest> cudaError_t cudaBindTexture2D(size_t *, const Reference &, Rest...);
template <class... Arguments> cudaError_t cudaBindTextureToArray(const Arguments &...);
template <class Reference> cudaError_t cudaUnbindTexture(const Reference &);

#if CUDA_VERSION < 13000

#define HIPSHIFT_ALIGNED_VECTOR(name, Element, bytes)                                                        \
  struct __attribute__((aligned(bytes))) name##_##bytes##a {                                                 \
    Element x, y, z, w;                                                                                      \
  };                                                                                                         \
  __host__ __device__ name##_##bytes##a make_##name##_##bytes##a(Element, Element, Element, Element);
#define HIPSHIFT_ALIGNED_VECTORS(name, Element)                                                              \
  HIPSHIFT_ALIGNED_VECTOR(name, Element, 16) HIPSHIFT_ALIGNED_VECTOR(name, Element, 32)
HIPSHIFT_ALIGNED_VECTORS(double4, double)
HIPSHIFT_ALIGNED_VECTORS(long4, long)
HIPSHIFT_ALIGNED_VECTORS(ulong4, unsigned long)
HIPSHIFT_ALIGNED_VECTORS(longlong4, long long)
HIPSHIFT_ALIGNED_VECTORS(ulonglong4, unsigned long long)
#undef HIPSHIFT_ALIGNED_VECTORS
#undef HIPSHIFT_ALIGNED_VECTOR

// The runtime's header has the overloads that take a location.
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *, const cudaGraphNode_t *,
                                     const void *, size_t);
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t, const cudaGraphNode_t *, const cudaGraphNode_t *,
                                        const void *, size_t);
cudaError_t cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *, cudaGraphNode_t *, void *, size_t *);
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t, cudaGraphNode_t *, void *, size_t *);
cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t, cudaGraphNode_t *, void *, size_t *);
cudaError_t cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, const void *, size_t,
                             void *);
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t, cudaStreamCaptureStatus *, unsigned long long *,
                                     cudaGraph_t *, const cudaGraphNode_t **, void *, size_t *);
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t, cudaGraphNode_t *, const void *, size_t,
                                                unsigned);
CUresult cuCtxCreate(CUcontext *, void *, unsigned, CUdevice);
CUresult cuMemAdvise(CUdeviceptr, size_t, CUmem_advise, CUmemLocation);
CUresult cuMemPrefetchAsync(CUdeviceptr, size_t, CUmemLocation, unsigned, CUstream);

#else

cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = 0);
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *, const cudaGraphNode_t *, size_t);
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t, const cudaGraphNode_t *, const cudaGraphNode_t *,
                                        size_t);
cudaError_t cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *, cudaGraphNode_t *, size_t *);
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t, cudaGraphNode_t *, size_t *);
cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t, cudaGraphNode_t *, size_t *);
CUresult cuCtxCreate(CUcontext *, unsigned, CUdevice);
CUresult cuMemAdvise(CUdeviceptr, size_t, CUmem_advise, CUdevice);
CUresult cuMemPrefetchAsync(CUdeviceptr, size_t, CUdevice, CUstream);

#endif
