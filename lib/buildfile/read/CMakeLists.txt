add_part(USES lib/source lib/support
         LIBRARIES libclang-cpp nlohmann_json::nlohmann_json)
