# The library that keeps a program's writes out of the user's files.
add_preloaded_library(overlay lib/support verify/run/preload verify/trace)
