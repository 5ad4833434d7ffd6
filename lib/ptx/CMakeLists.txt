add_part(USES lib/ptx/instructions lib/ptx/syntax lib/source lib/support)
