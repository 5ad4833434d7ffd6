add_part(USES lib/buildfile/read lib/support)
