add_part(USES lib/project lib/ptx lib/rewrite lib/source lib/support)
