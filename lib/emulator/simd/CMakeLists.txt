add_part(LIBRARIES llvm)
