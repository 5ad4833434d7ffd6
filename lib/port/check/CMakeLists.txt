add_part(USES lib/buildfile/read lib/cache lib/frontend lib/port lib/port/output lib/project lib/rules lib/source lib/support
              lib/toolchain lib/types
         LIBRARIES llvm)
