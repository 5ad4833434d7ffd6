add_part(USES lib/support)
configure_file(defaults.cpp.in defaults.cpp @ONLY)
target_sources(${part} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/defaults.cpp)
