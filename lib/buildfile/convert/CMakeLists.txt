add_part(USES lib/buildfile/read lib/project lib/rules lib/source lib/support)
