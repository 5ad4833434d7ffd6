add_part(USES lib/emulator lib/emulator/isa/ptx/code lib/emulator/isa/ptx/host lib/emulator/isa/ptx/textures
         LIBRARIES llvm)
