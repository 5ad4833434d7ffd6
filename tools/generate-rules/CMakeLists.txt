add_part(PROGRAM hipshift-generate-rules
         USES lib/formats lib/frontend lib/rules lib/support lib/toolchain
         LIBRARIES llvm)
