add_part(USES lib/emulator lib/emulator/memory
         LIBRARIES llvm)
