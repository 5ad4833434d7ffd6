add_part(USES lib/frontend lib/project lib/rules lib/source lib/support)
