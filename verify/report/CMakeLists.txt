add_part(USES lib/formats lib/html lib/support lib/toolchain lib/types verify/compare verify/compare/speed
              verify/compare/verdict
         LIBRARIES llvm nlohmann_json::nlohmann_json)
add_data(pages chart.html chart-style.html verification.css verification.html verification-comparison.html
         verification-speed.html)
