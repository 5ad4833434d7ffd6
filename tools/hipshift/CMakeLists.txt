add_part(PROGRAM hipshift
         USES verify/build/ask lib/buildfile/read lib/emulator/protocol lib/port lib/port/check lib/port/keep lib/port/output lib/project
              lib/report lib/rules lib/support lib/toolchain tools/hipify verify/bench verify/build
              verify/build/targets verify/compare verify/compare/speed verify/pipeline verify/report
              verify/compare/verdict verify/run/runner
         LIBRARIES cli11)
add_dependencies(product hipshift)
if(EXISTS ${LLVM_LIBRARY_DIR}/libclangSema.a)
  set_target_properties(hipshift PROPERTIES LINKS_LLVM_STATICALLY ON)
  # A fixed address spares the loader the relocation of Clang's tables.
  target_link_options(hipshift PRIVATE -no-pie -static-libstdc++ -static-libgcc -Wl,--as-needed)
endif()
