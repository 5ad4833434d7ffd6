add_part(USES lib/emulator
         LIBRARIES llvm)
