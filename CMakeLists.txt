cmake_minimum_required(VERSION 3.24)
project(hipshift VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  # Nearly all the time is spent inside Clang, and -O1 builds much faster than -O2.
  add_compile_options(-O1)
endif()
add_compile_options(-Wall -Wextra -Wpedantic)

set(HIPSHIFT_CUDA "" CACHE PATH "The CUDA toolkit to use when CUDA_PATH is not set")
set(HIPSHIFT_ROCM "" CACHE PATH "The ROCm to use when the machine has none of its own")
set(HIPSHIFT_HIP_NVIDIA "" CACHE PATH "A prefix with HIP's headers for NVIDIA")
set(HIPSHIFT_CUDA_SAMPLES "" CACHE PATH "NVIDIA's samples, for the tests: the folder with Common/ and Samples/")
option(BUILD_TESTING "Build the tests" ON)

find_package(LLVM 22.1 REQUIRED CONFIG PATHS /usr/lib/llvm-22)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX})
find_package(CLI11 REQUIRED)
find_package(fmt 10 REQUIRED)
find_package(inja REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)

include_directories(${PROJECT_SOURCE_DIR})
add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_link_libraries(llvm INTERFACE LLVM)

# A library of all the sources below some folders, so that adding a file needs no change here.
function(add_folder_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCEPT "")
  list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/${arg_EXCEPT}/[^/]+$")
  endif()
  add_library(${name} STATIC ${sources})
endfunction()

add_folder_library(base base)
# fmt from its headers alone, so that the runner needs no shared copy of it.
target_link_libraries(base PUBLIC fmt::fmt-header-only Threads::Threads)

configure_file(toolchain/defaults.cpp.in defaults.cpp @ONLY)
add_folder_library(toolchain toolchain)
target_sources(toolchain PRIVATE ${PROJECT_BINARY_DIR}/defaults.cpp)
target_link_libraries(toolchain PUBLIC base)

# All that the translator and the emulator share.
add_folder_library(ptx-syntax lib/ptx/syntax)
target_link_libraries(ptx-syntax PUBLIC base)

add_folder_library(translator lib EXCEPT lib/ptx/syntax)
target_link_libraries(translator PUBLIC toolchain ptx-syntax PRIVATE clang-cpp llvm pantor::inja tomlplusplus::tomlplusplus)

# What travels to GPU machines: no LLVM, and no shared library but the C library.
add_folder_library(runner verify/record verify/runner)
target_link_libraries(runner PUBLIC base PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
add_executable(hipshift-runner tools/runner.cpp)
target_link_libraries(hipshift-runner PRIVATE runner)
target_link_options(hipshift-runner PRIVATE -static-libstdc++ -static-libgcc -s)

add_folder_library(harness verify/bench verify/build verify/compare verify/config verify/remote verify/report)
target_link_libraries(harness PUBLIC runner translator PRIVATE llvm nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
target_include_directories(harness SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})

# These see every byte of a trace.
set_source_files_properties(verify/record/checksum.cpp verify/compare/values.cpp PROPERTIES COMPILE_OPTIONS -O3)

add_folder_library(cli cli)
target_link_libraries(cli PUBLIC harness PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(cli PRIVATE CLI11_COMPILE)
add_executable(hipshift tools/hipshift.cpp)
target_link_libraries(hipshift PRIVATE cli)

add_executable(hipshift-generate-rules tools/generate_rules.cpp)
target_link_libraries(hipshift-generate-rules PRIVATE translator)

# The build tree has the layout of an installation, so the programs find their data the same way in both.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/hipshift)
set(data_folders pages rules samples verify/remote/scripts)
set(data_names pages rules samples remote)
foreach(folder name IN ZIP_LISTS data_folders data_names)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/hipshift/${name} SYMBOLIC)
endforeach()

add_custom_target(product DEPENDS hipshift hipshift-runner)
add_subdirectory(verify/emulator)
add_subdirectory(verify/trace)
include(packaging/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
