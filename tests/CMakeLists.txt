find_package(GTest REQUIRED)
include(GoogleTest)

add_library(fake-nvidia-driver SHARED support/fake_nvidia_driver.cpp)
set_target_properties(fake-nvidia-driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                                                    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/fake-driver)

configure_file(support/paths.cpp.in paths.cpp @ONLY)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
list(FILTER sources EXCLUDE REGEX "/fake_[^/]*$|/tests/data/")
add_executable(hipshift-tests ${sources} ${CMAKE_CURRENT_BINARY_DIR}/paths.cpp)
# The tests' own code takes no time to run and much to optimise.
target_compile_options(hipshift-tests PRIVATE -O0)
set_target_properties(hipshift-tests PROPERTIES UNITY_BUILD OFF)
target_precompile_headers(hipshift-tests PRIVATE <gtest/gtest.h> <filesystem> <map> <random> <set> <fmt/format.h>)
target_link_libraries(hipshift-tests PRIVATE verify-bench tools-generate-rules tools-measure-generated
                                             tools-measure-mutants lib-emulator-races lib-emulator-reuse
                                             nlohmann_json::nlohmann_json GTest::gtest_main)
add_dependencies(hipshift-tests product fake-nvidia-driver)
gtest_discover_tests(hipshift-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)

add_library(fake-disk MODULE support/fake_disk.cpp)
set_target_properties(fake-disk PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(hipshift-tests fake-disk)
