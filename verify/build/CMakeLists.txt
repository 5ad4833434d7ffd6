add_part(USES lib/buildfile/convert lib/buildfile/read lib/buildfile/read/cmake lib/buildfile/read/make
              lib/cache lib/project lib/rules lib/source lib/support lib/toolchain verify/build/targets verify/record
              verify/run/folder verify/run/runner verify/trace
         LIBRARIES llvm)
