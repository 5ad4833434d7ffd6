add_part(USES lib/support
         LIBRARIES nlohmann_json::nlohmann_json)
