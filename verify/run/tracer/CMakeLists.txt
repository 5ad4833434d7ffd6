# The library that interposes on the CUDA and HIP runtimes. It needs no vendor's headers: the few structures that it
# reads are declared in runtime.h and descriptions.cpp.
add_preloaded_library(tracer lib/emulator/protocol lib/support lib/types verify/run/preload verify/trace)
