add_part(USES lib/formats lib/support
         LIBRARIES clang-cpp llvm)
