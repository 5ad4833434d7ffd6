// Declares what nvcc provides and Clang's CUDA mode does not, so that such code parses. Ports never see it.
#pragma clang system_header

#define HIPSHIFT_HOST_EXTREMES(Result, First, Second)                                                        \
  __host__ Result min(First, Second);                                                                        \
  __host__ Result max(First, Second);
#define HIPSHIFT_HOST_MIXED_EXTREMES(Narrow, Wide)                                                           \
  HIPSHIFT_HOST_EXTREMES(Narrow, Narrow, Narrow)                                                             \
  HIPSHIFT_HOST_EXTREMES(Wide, Wide, Wide)                                                                   \
  HIPSHIFT_HOST_EXTREMES(Wide, Narrow, Wide)                                                                 \
  HIPSHIFT_HOST_EXTREMES(Wide, Wide, Narrow)

HIPSHIFT_HOST_MIXED_EXTREMES(int, unsigned)
HIPSHIFT_HOST_MIXED_EXTREMES(long, unsigned long)
HIPSHIFT_HOST_MIXED_EXTREMES(long long, unsigned long long)
HIPSHIFT_HOST_MIXED_EXTREMES(float, double)

#undef HIPSHIFT_HOST_MIXED_EXTREMES
#undef HIPSHIFT_HOST_EXTREMES
