add_part(USES lib/analysis lib/frontend lib/project lib/ptx lib/rewrite lib/rules lib/source lib/support)
