# The stand-ins for libamdhip64 and libcudart.

# add_emulator(cuda|hip INCLUDE folder EXPORTS map), after declare_part
#
# lib/emulator/api/common is compiled again for each, against that vendor's own headers, so that its types are the
# program's. The rule generator lists what those headers declare.
function(add_emulator api)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INCLUDE;EXPORTS" "")
  set(lists ${CMAKE_CURRENT_BINARY_DIR}/lists)
  set(listed ${lists}/unimplemented.cpp ${lists}/error_names.inc ${lists}/driver_error_names.inc ${lists}/aliases)
  file(MAKE_DIRECTORY ${lists})
  # The stamp spares a rebuild when the generator has changed and its lists have not.
  add_custom_command(OUTPUT ${lists}/stamp BYPRODUCTS ${listed}
                     COMMAND hipshift-generate-rules --emulator-lists ${api} ${arg_INCLUDE} ${lists}
                     COMMAND ${CMAKE_COMMAND} -E touch ${lists}/stamp
                     DEPENDS hipshift-generate-rules VERBATIM)
  set_source_files_properties(${lists}/unimplemented.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  file(GLOB common CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/emulator/api/common/*.cpp)
  set(code ${api}-emulator-code)
  add_library(${code} OBJECT ${common} ${part_sources} ${lists}/unimplemented.cpp ${lists}/stamp)
  target_precompile_headers(${code} REUSE_FROM common-headers)
  target_include_directories(${code} SYSTEM PRIVATE ${arg_INCLUDE} ${lists})
  target_link_libraries(${code} PUBLIC ${part_uses})
  target_link_options(${code} INTERFACE -Wl,--no-undefined,--version-script=${arg_EXPORTS},@${lists}/aliases)
endfunction()

# Links the code of add_emulator, and any further sources, as the target `name`, whose file is lib`library`.so.`major`.
function(link_emulator name api library major)
  add_library(${name} SHARED ${ARGN})
  target_link_libraries(${name} PRIVATE ${api}-emulator-code)
  set_target_properties(${name} PROPERTIES OUTPUT_NAME ${library} SOVERSION ${major}
                                           LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hipshift/emulator)
  add_dependencies(product ${name})
endfunction()
