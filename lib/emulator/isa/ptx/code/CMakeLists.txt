add_part(USES lib/emulator lib/emulator/device lib/emulator/engine lib/emulator/memory lib/emulator/protocol
              lib/ptx/syntax lib/support
         LIBRARIES llvm)
