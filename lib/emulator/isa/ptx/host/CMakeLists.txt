add_part(USES lib/emulator lib/emulator/engine lib/emulator/isa/ptx/code lib/emulator/isa/ptx/textures
              lib/emulator/memory
         LIBRARIES llvm)
