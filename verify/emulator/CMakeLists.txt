# The stand-in libamdhip64. It is compiled against ROCm's own headers, so that its types are the program's.
find_path(HIPSHIFT_ROCM_INCLUDE hip/hip_runtime_api.h HINTS ${HIPSHIFT_ROCM}/include ENV ROCM_PATH /opt/rocm
          PATH_SUFFIXES include NO_CACHE)
if(NOT HIPSHIFT_ROCM_INCLUDE)
  message(WARNING "No ROCm headers, so no hip-emu target. Set HIPSHIFT_ROCM to a ROCm 6.4 or later.")
  return()
endif()
file(STRINGS ${HIPSHIFT_ROCM_INCLUDE}/hip/hip_version.h major REGEX "define HIP_VERSION_MAJOR ")
string(REGEX MATCH "[0-9]+" major "${major}")

# Every function that the headers declare gets a weak definition that stops the run and names it.
set(declarations "")
foreach(header hip_runtime_api.h hip_ext.h hiprtc.h hip_gl_interop.h amd_detail/amd_hip_runtime_pt_api.h
               amd_detail/amd_channel_descriptor.h)
  file(READ ${HIPSHIFT_ROCM_INCLUDE}/hip/${header} text)
  string(APPEND declarations "${text}")
endforeach()
string(REGEX MATCHALL "(hipError_t|hiprtcResult|hipChannelFormatDesc|char ?\\*|int)[ \n]+hip[A-Za-z0-9_]+ ?\\(" functions "${declarations}")
list(TRANSFORM functions REPLACE "^.*[ \n](hip[A-Za-z0-9_]+) ?\\($" "\\1")
list(APPEND functions __hipRegisterTexture __hipRegisterSurface)
list(REMOVE_DUPLICATES functions)
list(TRANSFORM functions REPLACE "^.+$" "extern \"C\" [[gnu::weak]] void \\0() { hipshift::emu::stopAtUnsupported(\"\\0\")@end@ }\n")
string(JOIN "" stubs "#include \"verify/emulator/stop.h\"\n" ${functions})
set(end ";")
file(CONFIGURE OUTPUT unimplemented.cpp CONTENT "${stubs}" @ONLY)

string(REGEX MATCHALL "\n +(hipSuccess|hipError[A-Za-z]+) =" errors "${declarations}")
list(TRANSFORM errors REPLACE "^\n +([A-Za-z]+) =$" "{\\1, \"\\1\"},\n")
string(JOIN "" errors ${errors})
file(CONFIGURE OUTPUT hip_error_names.inc CONTENT "${errors}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hip-emulator SHARED ${sources} ${CMAKE_CURRENT_BINARY_DIR}/unimplemented.cpp)
target_include_directories(hip-emulator SYSTEM PRIVATE ${HIPSHIFT_ROCM_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(hip-emulator PRIVATE __HIP_PLATFORM_AMD__)
target_link_libraries(hip-emulator PRIVATE base llvm ${CMAKE_DL_LIBS})
target_link_options(hip-emulator PRIVATE -Wl,--no-undefined,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(hip-emulator PROPERTIES OUTPUT_NAME amdhip64 SOVERSION ${major}
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hipshift/emulator)
# These run once for every work-item at every barrier and shuffle.
set_source_files_properties(executor/wavefront.cpp executor/workgroup.cpp amd/cross_lane.cpp runtime/memory.cpp
                            PROPERTIES COMPILE_OPTIONS "-O3;-msse4.2;-fno-semantic-interposition")
add_dependencies(product hip-emulator)
