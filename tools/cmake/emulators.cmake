# The stand-ins for libamdhip64 and libcudart.

# add_emulator(cuda|hip NAME library VERSION major INCLUDE folder EXPORTS map), after declare_part
#
# lib/emulator/api/common is compiled again for each, against that vendor's own headers, so that its types are the
# program's. The rule generator lists what those headers declare.
function(add_emulator api)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;VERSION;INCLUDE;EXPORTS" "")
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
  add_library(${api}-emulator SHARED ${common} ${part_sources} ${lists}/unimplemented.cpp ${lists}/stamp)
  target_precompile_headers(${api}-emulator REUSE_FROM common-headers)
  target_include_directories(${api}-emulator SYSTEM PRIVATE ${arg_INCLUDE} ${lists})
  target_link_libraries(${api}-emulator PRIVATE ${part_uses})
  target_link_options(${api}-emulator PRIVATE -Wl,--no-undefined,--version-script=${arg_EXPORTS},@${lists}/aliases)
  set_target_properties(${api}-emulator PROPERTIES OUTPUT_NAME ${arg_NAME} SOVERSION ${arg_VERSION}
                                                   LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hipshift/emulator)
  add_dependencies(product ${api}-emulator)
endfunction()
