add_part(USES lib/emulator/protocol lib/frontend lib/project lib/rules lib/support lib/toolchain verify/record
              verify/run/runner)
