# The stand-ins for libamdhip64 and libcudart: one core, a front end for each vendor's device code, and api/, which is
# compiled against each vendor's own headers so that its types are the program's.
file(GLOB sources CONFIGURE_DEPENDS *.cpp checks/*.cpp executor/*.cpp runtime/*.cpp)
add_library(emulator-core OBJECT ${sources})
target_link_libraries(emulator-core PUBLIC base runner llvm ${CMAKE_DL_LIBS})

# These run once for every work-item at every barrier, shuffle or fetch.
file(GLOB textures CONFIGURE_DEPENDS nvidia/textures/*.cpp)
set_source_files_properties(executor/wavefront.cpp executor/lockstep_wavefront.cpp executor/independent_warp.cpp
                            executor/workgroup.cpp runtime/memory.cpp amd/cross_lane.cpp nvidia/collectives.cpp ${textures}
                            PROPERTIES COMPILE_OPTIONS "-O3;-msse4.2;-fno-semantic-interposition")

function(read_headers variable folder)
  set(all "")
  foreach(header ${ARGN})
    file(READ ${folder}/${header} text)
    string(APPEND all "${text}")
  endforeach()
  set(${variable} "${all}" PARENT_SCOPE)
endfunction()

# Each of FUNCTIONS gets a weak definition that stops the run and names it. DECLARATIONS has the errors' names.
function(add_emulator api front_end)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "NAME;VERSION;INCLUDE;EXPORTS;DECLARATIONS" "FUNCTIONS")
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${api})
  list(REMOVE_DUPLICATES arg_FUNCTIONS)
  list(TRANSFORM arg_FUNCTIONS REPLACE "^.+$"
       "extern \"C\" [[gnu::weak]] void \\0() { hipshift::emu::stopAtUnsupported(\"\\0\")@end@ }\n")
  string(JOIN "" stubs "#include \"verify/emulator/stop.h\"\n" ${arg_FUNCTIONS})
  set(end ";")
  file(CONFIGURE OUTPUT ${generated}/unimplemented.cpp CONTENT "${stubs}" @ONLY)

  string(REGEX MATCHALL "\n +${api}(Success|Error[A-Za-z0-9]+) +=" errors "${arg_DECLARATIONS}")
  list(TRANSFORM errors REPLACE "^\n +([A-Za-z0-9]+) +=$" "{\\1, \"\\1\"},\n")
  string(JOIN "" errors ${errors})
  file(CONFIGURE OUTPUT ${generated}/error_names.inc CONTENT "${errors}")

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS api/*.cpp ${api}/*.cpp ${front_end}/*.cpp)
  add_library(${api}-emulator SHARED ${sources} ${generated}/unimplemented.cpp)
  target_include_directories(${api}-emulator SYSTEM PRIVATE ${arg_INCLUDE} ${generated})
  target_link_libraries(${api}-emulator PRIVATE emulator-core)
  target_link_options(${api}-emulator PRIVATE -Wl,--no-undefined,--version-script=${arg_EXPORTS})
  set_target_properties(${api}-emulator PROPERTIES OUTPUT_NAME ${arg_NAME} SOVERSION ${arg_VERSION}
                                                   LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hipshift/emulator)
  add_dependencies(product ${api}-emulator)
endfunction()

include(hip/library.cmake)
include(cuda/library.cmake)
