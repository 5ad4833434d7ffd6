add_part(USES lib/support
         LIBRARIES llvm)
