add_part(USES lib/buildfile/read verify/build/ask lib/formats lib/frontend lib/port/keep lib/port/output lib/project lib/rules lib/support verify/build
              verify/build/targets verify/compare verify/compare/speed verify/compare/text
              verify/compare/verdict verify/record verify/report verify/run/remote verify/run/runner
         LIBRARIES nlohmann_json::nlohmann_json)
