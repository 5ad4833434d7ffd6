add_part(USES lib/buildfile/read lib/analysis lib/project lib/ptx lib/rewrite lib/rules lib/source lib/support)
