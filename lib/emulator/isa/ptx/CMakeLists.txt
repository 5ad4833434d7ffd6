add_part(USES lib/emulator lib/emulator/engine lib/emulator/isa/ptx/code lib/emulator/isa/ptx/host
              lib/emulator/isa/ptx/instructions lib/emulator/memory
         LIBRARIES llvm)
