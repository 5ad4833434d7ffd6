# It may run with ROCm's own C library and LLVM, so it needs no other shared library and forces no path on them.
add_part(PROGRAM hipshift-rtc
         USES lib/emulator/protocol lib/support lib/toolchain
         LIBRARIES ${CMAKE_DL_LIBS})
target_link_options(hipshift-rtc PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed,--enable-new-dtags -s)
add_dependencies(product hipshift-rtc)
