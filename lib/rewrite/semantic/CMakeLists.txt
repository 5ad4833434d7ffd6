add_part(USES lib/analysis lib/frontend lib/rules lib/source lib/support LIBRARIES clang-cpp llvm)
