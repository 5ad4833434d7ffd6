add_part(USES lib/buildfile/read lib/source lib/support)
