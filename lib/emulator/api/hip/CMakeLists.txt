declare_part(lib/emulator lib/emulator/api/common lib/emulator/isa/amdgpu lib/emulator/memory)

find_path(HIPSHIFT_ROCM_INCLUDE hip/hip_runtime_api.h HINTS ${HIPSHIFT_DEBIAN_ROCM} ${HIPSHIFT_ROCM} ENV ROCM_PATH /opt/rocm
          PATH_SUFFIXES include NO_CACHE)
if(NOT HIPSHIFT_ROCM_INCLUDE)
  message(WARNING "No ROCm headers, so no hip-emu target. Set HIPSHIFT_ROCM to a ROCm 6.4 or later.")
  return()
endif()
file(STRINGS ${HIPSHIFT_ROCM_INCLUDE}/hip/hip_version.h major REGEX "define HIP_VERSION_MAJOR ")
string(REGEX MATCH "[0-9]+" major "${major}")

add_emulator(hip NAME amdhip64 VERSION ${major} INCLUDE ${HIPSHIFT_ROCM_INCLUDE} EXPORTS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_compile_definitions(hip-emulator PRIVATE __HIP_PLATFORM_AMD__)
