declare_part(lib/emulator/libraries/calls)
if(TARGET hip-emulator)
  add_emulated_libraries(hip __HIP_PLATFORM_AMD__ hipblaslt/hipblaslt.h hipfft/hipfftw.h hiprand/hiprand.h
                         hipsolver/hipsolver.h hipsparse/hipsparse.h)
endif()
