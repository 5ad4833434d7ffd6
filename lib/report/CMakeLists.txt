add_part(USES lib/project lib/buildfile/read lib/formats lib/html lib/port lib/port/output lib/rules lib/source
              lib/support lib/toolchain
         LIBRARIES llvm nlohmann_json::nlohmann_json)
add_data(pages coverage.css coverage.html coverage.js)
