add_part(USES lib/emulator/protocol lib/support)
