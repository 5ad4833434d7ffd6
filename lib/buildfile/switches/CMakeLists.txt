add_part(USES lib/buildfile/read lib/buildfile/read/cmake lib/buildfile/read/make lib/support)
