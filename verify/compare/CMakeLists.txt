add_part(USES lib/emulator/protocol lib/support lib/types verify/record)
