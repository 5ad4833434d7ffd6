add_part(USES lib/project lib/ptx lib/rewrite lib/rules lib/source lib/support)
