add_part(USES lib/emulator/races lib/support lib/emulator lib/emulator/checks lib/emulator/engine lib/emulator/memory
              lib/emulator/protocol lib/emulator/reuse lib/types
         LIBRARIES llvm)
