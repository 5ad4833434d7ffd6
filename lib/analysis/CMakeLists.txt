add_part(USES lib/source lib/support)
