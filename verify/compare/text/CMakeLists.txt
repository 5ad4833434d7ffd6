add_part(USES lib/support verify/compare
         LIBRARIES llvm)
