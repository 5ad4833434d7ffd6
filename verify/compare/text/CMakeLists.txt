add_part(USES lib/support verify/compare verify/trace
         LIBRARIES llvm)
