add_part(USES lib/buildfile/read lib/buildfile/read/cmake lib/port lib/project lib/rules lib/source lib/support)
