add_part(USES lib/emulator lib/emulator/protocol lib/emulator/simd lib/support
         LIBRARIES llvm ${CMAKE_DL_LIBS})
