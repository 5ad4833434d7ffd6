add_part(USES lib/buildfile/convert lib/rules lib/source lib/support)
