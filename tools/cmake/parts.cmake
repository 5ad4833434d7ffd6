# Each folder of code is a part: one target, which names the parts that it may include. A test holds the code to that.

# The headers that nearly every part includes, precompiled once.
file(CONFIGURE OUTPUT common_headers.cpp CONTENT "")
add_library(common-headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cpp)
target_precompile_headers(common-headers PRIVATE <algorithm> <array> <chrono> <cmath> <filesystem> <fstream> <functional>
                          <map> <memory> <mutex> <optional> <ranges> <set> <span> <sstream> <string> <unordered_map>
                          <variant> <vector> <fmt/format.h>)

function(use_common_headers target)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM common-headers)
  endif()
endfunction()

# add_part([USES folder...] [LIBRARIES target...] [PROGRAM name])
#
# Makes a library of this folder's sources, so that adding a file needs no change here, and sets `part` to its
# target. With PROGRAM, main.cpp becomes that executable.
function(add_part)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" PROGRAM "USES;LIBRARIES")
  declare_part(${arg_USES})
  list(FILTER part_sources EXCLUDE REGEX "/main\\.cpp$")
  if(part_sources)
    add_library(${part} STATIC ${part_sources})
    use_common_headers(${part})
    target_link_libraries(${part} PUBLIC ${part_uses} ${arg_LIBRARIES})
  else()
    add_library(${part} INTERFACE)
    target_link_libraries(${part} INTERFACE ${part_uses} ${arg_LIBRARIES})
  endif()
  if(arg_PROGRAM)
    add_executable(${arg_PROGRAM} main.cpp)
    target_link_libraries(${arg_PROGRAM} PRIVATE ${part})
  endif()
  set(part ${part} PARENT_SCOPE)
endfunction()

# For a part that makes its target itself: records what it uses, and sets `part`, `part_sources` and `part_uses`.
function(declare_part)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(JOIN " " line ${folder} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY HIPSHIFT_PARTS "${line}")
  file(GLOB part_sources CONFIGURE_DEPENDS *.cpp)
  string(REPLACE / - part ${folder})
  string(REPLACE / - part_uses "${ARGN}")
  set(part ${part} PARENT_SCOPE)
  set(part_sources ${part_sources} PARENT_SCOPE)
  set(part_uses ${part_uses} PARENT_SCOPE)
endfunction()

# Makes a part into NAME.so, which the runner loads into the program. It travels in bundles, so it needs only the
# C library. exports.map lists what it stands in front of.
function(add_preloaded_library name)
  declare_part(${ARGN})
  add_library(hipshift-${name} MODULE ${part_sources})
  use_common_headers(hipshift-${name})
  target_link_libraries(hipshift-${name} PRIVATE ${part_uses})
  target_link_options(hipshift-${name} PRIVATE -static-libstdc++ -static-libgcc -s
                      -Wl,--no-undefined,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(hipshift-${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hipshift)
  add_dependencies(product hipshift-${name})
  install(TARGETS hipshift-${name} DESTINATION lib/hipshift)
endfunction()

# Adds every part below the given folders, and lists them in parts.txt, each followed by those that it uses.
function(add_parts_below)
  list(TRANSFORM ARGN APPEND /CMakeLists.txt OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE lists CONFIGURE_DEPENDS ${patterns})
  foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
  get_property(parts GLOBAL PROPERTY HIPSHIFT_PARTS)
  list(JOIN parts "\n" text)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/parts.txt CONTENT "${text}\n")
endfunction()

# Puts data files into share/hipshift/FOLDER. The build tree links to them, and so has an installation's layout.
function(add_data folder)
  set(place ${PROJECT_BINARY_DIR}/share/hipshift/${folder})
  # An older build has a link to a whole folder here.
  if(IS_SYMLINK ${place})
    file(REMOVE ${place})
  endif()
  file(MAKE_DIRECTORY ${place})
  foreach(file ${ARGN})
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${place}/${name} SYMBOLIC)
  endforeach()
  install(FILES ${ARGN} DESTINATION share/hipshift/${folder})
endfunction()
