add_part(USES lib/cache lib/emulator lib/emulator/protocol lib/emulator/simd lib/support lib/types
         LIBRARIES llvm ${CMAKE_DL_LIBS})
