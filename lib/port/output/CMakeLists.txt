add_part(USES lib/formats lib/port lib/project lib/source lib/support
         LIBRARIES llvm)
