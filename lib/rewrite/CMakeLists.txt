add_part(USES lib/analysis lib/frontend lib/project lib/rules lib/source lib/support)
