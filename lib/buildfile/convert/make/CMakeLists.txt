add_part(USES lib/buildfile/switches lib/buildfile/convert lib/buildfile/read lib/buildfile/read/make lib/rules lib/support)
