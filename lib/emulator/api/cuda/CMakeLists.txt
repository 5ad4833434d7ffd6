declare_part(lib/emulator lib/emulator/api/common lib/emulator/isa/ptx lib/emulator/isa/ptx/textures)

find_path(HIPSHIFT_CUDA_INCLUDE cuda_runtime_api.h HINTS ${HIPSHIFT_CUDA} ENV CUDA_PATH /usr/local/cuda
          PATH_SUFFIXES targets/x86_64-linux/include include NO_CMAKE_PATH NO_CACHE)
set(version 0)
if(HIPSHIFT_CUDA_INCLUDE)
  file(STRINGS ${HIPSHIFT_CUDA_INCLUDE}/cuda_runtime_api.h version REGEX "define CUDART_VERSION ")
  string(REGEX MATCH "[0-9]+" version "${version}")
endif()
if(version LESS 12030)
  message(WARNING "No CUDA headers, so no cuda-emu target. Set HIPSHIFT_CUDA to a CUDA 12.3 or later.")
  return()
endif()
math(EXPR major "${version} / 1000")

file(CONFIGURE OUTPUT exports.map CONTENT "libcudart.so.${major} { global: cu*; nvml*; hipshift*; __cuda*; local: *; };\n")
add_emulator(cuda INCLUDE ${HIPSHIFT_CUDA_INCLUDE} EXPORTS ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
link_emulator(cuda-emulator cuda cudart ${major})
target_compile_definitions(cuda-emulator-code PRIVATE HIPSHIFT_EMULATE_CUDA)
target_link_options(cuda-emulator PRIVATE -Wl,-Bsymbolic-functions)

# The same library is the driver and NVML.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hipshift/emulator)
foreach(name libcuda.so.1 libnvidia-ml.so.1)
  file(CREATE_LINK libcudart.so.${major} ${PROJECT_BINARY_DIR}/lib/hipshift/emulator/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/lib/hipshift/emulator/${name} DESTINATION lib/hipshift/emulator)
endforeach()
