# The stand-ins for libamdhip64 and libcudart, and for the vendors' maths libraries.

# Has the rule generator write unimplemented.cpp, aliases and any further files, and sets `lists` to their folder.
function(generate_lists what include)
  set(lists ${CMAKE_CURRENT_BINARY_DIR}/lists)
  set(listed unimplemented.cpp aliases ${ARGN})
  list(TRANSFORM listed PREPEND ${lists}/)
  file(MAKE_DIRECTORY ${lists})
  # The stamp spares a rebuild when the generator has changed and its lists have not.
  add_custom_command(OUTPUT ${lists}/stamp BYPRODUCTS ${listed}
                     COMMAND hipshift-generate-rules --emulator-lists ${what} "${include}" ${lists}
                     COMMAND ${CMAKE_COMMAND} -E touch ${lists}/stamp
                     DEPENDS hipshift-generate-rules VERBATIM)
  set_source_files_properties(${lists}/unimplemented.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(lists ${lists} PARENT_SCOPE)
endfunction()

# add_emulator(cuda|hip INCLUDE folder EXPORTS map), after declare_part
#
# lib/emulator/api/common is compiled again for each, against that vendor's own headers, so that its types are the
# program's. The rule generator lists what those headers declare.
function(add_emulator api)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INCLUDE;EXPORTS" "")
  set_property(GLOBAL PROPERTY HIPSHIFT_${api}_INCLUDE ${arg_INCLUDE})
  generate_lists(${api} ${arg_INCLUDE} error_names.inc driver_error_names.inc)

  file(GLOB common CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/emulator/api/common/*.cpp)
  set(code ${api}-emulator-code)
  add_library(${code} OBJECT ${common} ${part_sources} ${lists}/unimplemented.cpp ${lists}/stamp)
  use_common_headers(${code})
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

# Makes libhipshift-`api`-libraries.so, after declare_part, if the vendor's headers that follow `macro` are there. It
# leaves the runtime's functions to the program's runtime, and so serves ROCm 6 and 7.
function(add_emulated_libraries api macro)
  get_property(include GLOBAL PROPERTY HIPSHIFT_${api}_INCLUDE)
  find_path(openblas libopenblas.so.0 PATH_SUFFIXES lib lib64 lib/${CMAKE_LIBRARY_ARCHITECTURE} NO_CACHE)
  foreach(header ${ARGN})
    if(NOT EXISTS ${include}/${header} OR NOT EIGEN_INCLUDE_DIR OR NOT openblas)
      message(WARNING "${api}-emu gets no maths libraries: they need ${header}, Eigen and OpenBLAS.")
      return()
    endif()
  endforeach()
  set(folders calls blas lt fft solver sparse)
  find_path(collectives NAMES nccl.h rccl/rccl.h HINTS ${include} NO_CACHE)
  if(collectives)
    list(APPEND folders collectives)
    list(APPEND include ${collectives})
  endif()
  list(JOIN include : searched)
  generate_lists(${api}-libraries ${searched})

  set(name hipshift-${api}-libraries)
  add_library(${name} SHARED ${part_sources} ${lists}/unimplemented.cpp ${lists}/stamp)
  foreach(folder ${folders})
    file(GLOB sources CONFIGURE_DEPENDS ../${folder}/*.cpp)
    target_sources(${name} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  target_include_directories(${name} SYSTEM PRIVATE ${include})
  # OpenBLAS does the heavy work, and a thousand entry points are slow to optimise.
  target_compile_options(${name} PRIVATE -O1 -Wno-deprecated-declarations)
  target_compile_definitions(${name} PRIVATE ${macro})
  target_link_libraries(${name} PRIVATE lib-emulator-libraries-numbers ${CMAKE_DL_LIBS})
  target_link_options(${name} PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/../exports.map,@${lists}/aliases)
  # It loads OpenBLAS and cuRAND from these folders.
  set(toolchains $ORIGIN/../toolchains)
  set(loaded ${openblas} ${HIPSHIFT_CUDA}/lib64 ${HIPSHIFT_CUDA}/lib)
  set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP BUILD_RPATH "${loaded}"
                                           INSTALL_RPATH "$ORIGIN;${toolchains}/HIPSHIFT_LLVM/lib;${toolchains}/CUDA_PATH/lib;${loaded}"
                                           LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hipshift/emulator)
  add_dependencies(product ${name})
  install(TARGETS ${name} DESTINATION lib/hipshift/emulator)
endfunction()
