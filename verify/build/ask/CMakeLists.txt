add_part(USES lib/buildfile/convert lib/buildfile/read lib/buildfile/read/cmake lib/buildfile/switches lib/cache lib/emulator/protocol lib/port lib/port/check
              lib/port/output lib/project lib/rules lib/source lib/support lib/toolchain lib/types verify/build
              verify/build/targets
         LIBRARIES llvm)
