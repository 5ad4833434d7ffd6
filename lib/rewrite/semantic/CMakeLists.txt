add_part(USES lib/frontend lib/rules LIBRARIES clang-cpp llvm)
