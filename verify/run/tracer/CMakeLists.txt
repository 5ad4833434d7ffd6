# The library that interposes on the CUDA and HIP runtimes. It travels in bundles, so it needs only the C library,
# and no vendor's headers: the few structures that it reads are declared in runtime.h.
declare_part(lib/emulator/protocol lib/support lib/types verify/trace)
add_library(hipshift-tracer MODULE ${part_sources})
target_precompile_headers(hipshift-tracer REUSE_FROM common-headers)
target_link_libraries(hipshift-tracer PRIVATE ${part_uses} ${CMAKE_DL_LIBS})
target_link_options(hipshift-tracer PRIVATE -static-libstdc++ -static-libgcc -s
                    -Wl,--no-undefined,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(hipshift-tracer PROPERTIES PREFIX "" OUTPUT_NAME tracer
                                                 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hipshift)
add_dependencies(product hipshift-tracer)
install(TARGETS hipshift-tracer DESTINATION lib/hipshift)
