add_part(USES lib/buildfile/convert lib/buildfile/read/cmake lib/rules lib/support)
