# The library that interposes on the CUDA and HIP runtimes.
