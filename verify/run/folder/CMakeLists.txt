add_part(USES lib/support)
