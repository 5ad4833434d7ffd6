# It travels to GPU machines, so it needs no shared library but the C library.
add_part(PROGRAM hipshift-runner
         USES lib/support verify/run/runner)
target_link_options(hipshift-runner PRIVATE -static-libstdc++ -static-libgcc -s)
add_dependencies(product hipshift-runner)
