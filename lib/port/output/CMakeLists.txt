add_part(USES lib/formats lib/port lib/source lib/support
         LIBRARIES llvm)
