# What `cmake --install` and CPack lay out. Everything is found relative to the program, so the tree can move.

# LLVM is where hipshift-setup has linked it, or else where it was at build time.
set(linked_llvm lib/hipshift/toolchains/HIPSHIFT_LLVM/lib)
set_target_properties(hipshift PROPERTIES INSTALL_RPATH "$ORIGIN/../${linked_llvm};${LLVM_LIBRARY_DIR}"
                                          INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS hipshift DESTINATION libexec)
install(TARGETS hipshift-runner hipshift-rtc DESTINATION bin)
foreach(emulator hip-emulator hip-emulator-6 cuda-emulator)
  if(TARGET ${emulator})
    set_target_properties(${emulator} PROPERTIES INSTALL_RPATH "$ORIGIN/../../../${linked_llvm};${LLVM_LIBRARY_DIR}"
                                                 INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${emulator} DESTINATION lib/hipshift/emulator)
  endif()
endforeach()

set(staging ${PROJECT_BINARY_DIR}/packaging)
configure_file(tools/packaging/hipshift.in ${staging}/hipshift @ONLY)
install(PROGRAMS ${staging}/hipshift tools/packaging/hipshift-setup DESTINATION bin)
install(FILES tools/toolchains.sh tools/debian.sh tools/debian_rocm.sh DESTINATION share/hipshift)
install(FILES README.md LICENSE DESTINATION share/doc/hipshift)
install(DIRECTORY docs DESTINATION share/doc/hipshift)

# Not in bin/, where they would replace HIPIFY's own programs unasked.
foreach(tool hipify-perl hipify-clang)
  file(CREATE_LINK ../../../bin/hipshift ${staging}/${tool} SYMBOLIC)
  install(FILES ${staging}/${tool} DESTINATION lib/hipshift/hipify)
endforeach()

function(install_completion shell folder name)
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:hipshift>]] completion ${shell}
                                OUTPUT_FILE [[${staging}/completion.${shell}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${staging}/completion.${shell} DESTINATION ${folder} RENAME ${name})
endfunction()
install_completion(bash share/bash-completion/completions hipshift)
install_completion(zsh share/zsh/site-functions _hipshift)
install_completion(fish share/fish/vendor_completions.d hipshift.fish)

set(CPACK_GENERATOR TGZ)
find_program(DPKG dpkg)
if(DPKG)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME hipshift-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The hipshift project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Ports CUDA to HIP, and compares the two")
set(CPACK_PACKAGE_DESCRIPTION "Run hipshift-setup once to fetch LLVM, CUDA and ROCm.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
include(CPack)
