add_part(USES lib/support
         LIBRARIES clang-cpp llvm)
