# It travels in the runner, so it has no LLVM.
add_part(LIBRARIES Threads::Threads)
set_source_files_properties(fmt.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
