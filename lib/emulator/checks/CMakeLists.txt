add_part(USES lib/emulator lib/emulator/engine lib/emulator/memory lib/emulator/protocol lib/emulator/simd
         LIBRARIES llvm)
