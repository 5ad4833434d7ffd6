add_part(USES lib/support
         LIBRARIES llvm nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
