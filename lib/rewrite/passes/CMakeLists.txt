add_part(USES lib/analysis lib/project lib/ptx lib/rewrite lib/rules lib/source lib/support)
