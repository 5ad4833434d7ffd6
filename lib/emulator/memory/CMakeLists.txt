add_part(USES lib/emulator lib/emulator/protocol)
