add_part(USES lib/frontend lib/rules LIBRARIES libclang-cpp)
