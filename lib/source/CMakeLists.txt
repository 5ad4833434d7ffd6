add_part(USES lib/formats lib/support
         LIBRARIES libclang-cpp)
