add_part(USES lib/source lib/support
         LIBRARIES nlohmann_json::nlohmann_json
         PROGRAM hipshift-try-mutants)
