# The targets through which parts use LLVM and Clang.

# For a program with the property LINKS_LLVM_STATICALLY. Loading the shared libraries takes longer than a small port.
add_library(llvm-archives INTERFACE)
file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM?*.a)
target_link_libraries(llvm-archives INTERFACE -Wl,--start-group ${archives} -Wl,--end-group Threads::Threads ${CMAKE_DL_LIBS} rt)
# What LLVM may have been built with. Their packages for developers need not be installed.
foreach(name libz.so.1 libzstd.so.1 libz3.so.4)
  find_library(found_${name} ${name} HINTS ${LLVM_LIBRARY_DIR})
  if(found_${name})
    target_link_libraries(llvm-archives INTERFACE ${found_${name}})
  endif()
endforeach()
set(is_static $<BOOL:$<TARGET_PROPERTY:LINKS_LLVM_STATICALLY>>)

add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_link_libraries(llvm INTERFACE $<IF:${is_static},llvm-archives,LLVM>)
add_library(libclang-cpp INTERFACE)
target_link_libraries(libclang-cpp INTERFACE $<$<NOT:${is_static}>:clang-cpp> llvm)

# For the runner and the tracer, which load no LLVM: the linker takes only XXH3 from this archive.
add_library(llvm-xxhash INTERFACE)
target_include_directories(llvm-xxhash SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(llvm-xxhash INTERFACE $<IF:${is_static},llvm-archives,$<TARGET_FILE:LLVMSupport>>)
