add_part(USES lib/formats lib/html lib/port/output lib/report lib/rules lib/support lib/toolchain verify/build
              verify/compare verify/compare/speed verify/pipeline verify/record verify/report
         LIBRARIES nlohmann_json::nlohmann_json)
add_data(pages bench.css bench.html)
