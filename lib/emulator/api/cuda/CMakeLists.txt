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

# The headers give many functions a suffix through macros, and another where each thread has its own default stream.
read_headers(declarations ${HIPSHIFT_CUDA_INCLUDE} driver_types.h cuda_runtime_api.h cuda.h)
string(REGEX MATCHALL "(CUDARTAPI|CUDAAPI) +cu[A-Za-z0-9_]+|[ (]cu[A-Za-z0-9]+_v[0-9]" functions "${declarations}")
list(TRANSFORM functions REPLACE "^.*[ (]" "")
list(FILTER functions EXCLUDE REGEX "_pt(ds|sz)$")

# Those others become the plain functions, whose one default stream orders more than theirs would.
string(REGEX MATCHALL "_API_PT(DS|SZ)\\(cu[A-Za-z0-9_]+" perThread "${declarations}")
list(APPEND perThread "_API_PTSZ(__cudaLaunchKernel")
list(REMOVE_DUPLICATES perThread)
list(TRANSFORM perThread REPLACE "^_API_PTDS.(.+)$" "--defsym=\\1_ptds=\\1\n")
list(TRANSFORM perThread REPLACE "^_API_PTSZ.(.+)$" "--defsym=\\1_ptsz=\\1\n")
string(JOIN "" aliases ${perThread})
string(REGEX MATCHALL "=cu[A-Za-z0-9_]+\n" aliased "${aliases}")
list(TRANSFORM aliased REPLACE "[=\n]" "")
file(CONFIGURE OUTPUT cuda/aliases CONTENT "${aliases}")
file(CONFIGURE OUTPUT cuda/exports.map CONTENT "libcudart.so.${major} { global: cu*; __cuda*; local: *; };\n")

string(REGEX MATCHALL "\n +CUDA_(SUCCESS|ERROR_[A-Z0-9_]+) +=" errors "${declarations}")
list(TRANSFORM errors REPLACE "^\n +([A-Z0-9_]+) +=$" "{\\1, \"\\1\"},\n")
string(JOIN "" errors ${errors})
file(CONFIGURE OUTPUT cuda/driver_error_names.inc CONTENT "${errors}")

add_emulator(cuda nvidia NAME cudart VERSION ${major} INCLUDE ${HIPSHIFT_CUDA_INCLUDE} DECLARATIONS "${declarations}"
             EXPORTS ${CMAKE_CURRENT_BINARY_DIR}/cuda/exports.map FUNCTIONS ${functions} ${aliased})
target_compile_definitions(cuda-emulator PRIVATE HIPSHIFT_EMULATE_CUDA)
target_link_libraries(cuda-emulator PRIVATE ptx-syntax)
target_link_options(cuda-emulator PRIVATE -Wl,-Bsymbolic-functions,@${CMAKE_CURRENT_BINARY_DIR}/cuda/aliases)

# The same library is the driver.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hipshift/emulator)
file(CREATE_LINK libcudart.so.${major} ${PROJECT_BINARY_DIR}/lib/hipshift/emulator/libcuda.so.1 SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/lib/hipshift/emulator/libcuda.so.1 DESTINATION lib/hipshift/emulator)
