add_part(USES lib/source lib/support
         LIBRARIES clang-cpp llvm nlohmann_json::nlohmann_json)
