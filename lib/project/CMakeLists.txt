add_part(USES lib/cache lib/buildfile/read lib/buildfile/read/cmake lib/buildfile/read/make lib/formats lib/rules
              lib/source lib/support lib/toolchain)
