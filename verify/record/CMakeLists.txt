add_part(USES lib/emulator/protocol lib/support lib/types verify/trace
         LIBRARIES nlohmann_json::nlohmann_json)
