declare_part(lib/emulator lib/emulator/api/common lib/emulator/isa/amdgpu lib/emulator/memory lib/emulator/protocol lib/support)

find_path(HIPSHIFT_ROCM_INCLUDE hip/hip_runtime_api.h HINTS ${HIPSHIFT_DEBIAN_ROCM} ${HIPSHIFT_ROCM} ENV ROCM_PATH /opt/rocm
          PATH_SUFFIXES include NO_CACHE)
if(NOT HIPSHIFT_ROCM_INCLUDE)
  message(WARNING "No ROCm headers, so no hip-emu target. Set HIPSHIFT_ROCM to a ROCm 6.4 or later.")
  return()
endif()

add_emulator(hip INCLUDE ${HIPSHIFT_ROCM_INCLUDE} EXPORTS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_compile_definitions(hip-emulator-code PRIVATE __HIP_PLATFORM_AMD__)

# The types that the emulator uses are laid out alike in ROCm 6.4 and 7, so the same code serves both.
function(link_hip_emulator name major minor)
  file(CONFIGURE OUTPUT rocm_${major}.cpp
       CONTENT "namespace hipshift::emulator::vendor { extern const int version = ${major}0${minor}00000; }\n")
  link_emulator(${name} hip amdhip64 ${major} ${CMAKE_CURRENT_BINARY_DIR}/rocm_${major}.cpp)
endfunction()
link_hip_emulator(hip-emulator 7 2)
link_hip_emulator(hip-emulator-6 6 4)
# Only one can have the name without a version.
set_property(TARGET hip-emulator-6 PROPERTY SOVERSION)
set_property(TARGET hip-emulator-6 PROPERTY SUFFIX .so.6)
