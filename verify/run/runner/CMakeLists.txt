add_part(USES lib/emulator/protocol lib/support lib/toolchain lib/types verify/record verify/run/folder
              verify/trace
         LIBRARIES ${CMAKE_DL_LIBS})
