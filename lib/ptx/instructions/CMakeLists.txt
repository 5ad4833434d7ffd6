add_part(USES lib/ptx/syntax lib/support)
