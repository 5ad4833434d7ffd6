add_part(USES lib/emulator lib/emulator/checks lib/emulator/engine lib/emulator/memory lib/emulator/protocol
         LIBRARIES llvm)
