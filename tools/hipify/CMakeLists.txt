add_part(USES lib/buildfile/read lib/frontend lib/port lib/project lib/rules lib/support lib/toolchain
         LIBRARIES cli11)
