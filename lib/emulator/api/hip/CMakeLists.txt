find_path(HIPSHIFT_ROCM_INCLUDE hip/hip_runtime_api.h HINTS ${HIPSHIFT_ROCM}/include ENV ROCM_PATH /opt/rocm
          PATH_SUFFIXES include NO_CACHE)
if(NOT HIPSHIFT_ROCM_INCLUDE)
  message(WARNING "No ROCm headers, so no hip-emu target. Set HIPSHIFT_ROCM to a ROCm 6.4 or later.")
  return()
endif()
file(STRINGS ${HIPSHIFT_ROCM_INCLUDE}/hip/hip_version.h major REGEX "define HIP_VERSION_MAJOR ")
string(REGEX MATCH "[0-9]+" major "${major}")

read_headers(declarations ${HIPSHIFT_ROCM_INCLUDE}/hip hip_runtime_api.h hip_ext.h hiprtc.h hip_gl_interop.h
             amd_detail/amd_hip_runtime_pt_api.h amd_detail/amd_channel_descriptor.h)
string(REGEX MATCHALL "(hipError_t|hiprtcResult|hipChannelFormatDesc|char ?\\*|int)[ \n]+hip[A-Za-z0-9_]+ ?\\(" functions "${declarations}")
list(TRANSFORM functions REPLACE "^.*[ \n](hip[A-Za-z0-9_]+) ?\\($" "\\1")

add_emulator(hip amd NAME amdhip64 VERSION ${major} INCLUDE ${HIPSHIFT_ROCM_INCLUDE} DECLARATIONS "${declarations}"
             EXPORTS ${CMAKE_CURRENT_LIST_DIR}/exports.map FUNCTIONS ${functions} __hipRegisterTexture __hipRegisterSurface)
target_compile_definitions(hip-emulator PRIVATE __HIP_PLATFORM_AMD__)
