declare_part(lib/emulator/libraries/blas lib/emulator/libraries/calls)
if(TARGET cuda-emulator)
  # The first interface's header cannot stand beside the second's.
  set_source_files_properties(first_interface.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_emulated_libraries(cuda HIPSHIFT_EMULATE_CUDA cublasLt.h cufftw.h curand.h cusolverDn.h cusparse.h)
endif()
if(TARGET hipshift-cuda-libraries)
  # A program that calls only a library does not name the runtime.
  target_link_libraries(hipshift-cuda-libraries PRIVATE cuda-emulator)
endif()
