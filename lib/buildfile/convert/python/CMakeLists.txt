add_part(USES lib/buildfile/convert lib/project lib/rules lib/source lib/support)
