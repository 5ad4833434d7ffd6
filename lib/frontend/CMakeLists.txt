add_part(USES lib/analysis lib/cache lib/project lib/rules lib/source lib/support lib/toolchain lib/types
         LIBRARIES libclang-cpp nlohmann_json::nlohmann_json)
