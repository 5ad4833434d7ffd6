add_part(USES lib/buildfile/convert lib/buildfile/convert/cmake lib/buildfile/convert/make lib/buildfile/convert/python lib/buildfile/read
              lib/rules lib/support)
