add_part(USES lib/source LIBRARIES nlohmann_json::nlohmann_json)
