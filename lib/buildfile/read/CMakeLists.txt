add_part(USES lib/source lib/support
         LIBRARIES llvm nlohmann_json::nlohmann_json)
