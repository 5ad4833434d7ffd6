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
  set(CMAKE_BUILD_TYPE Release)
endif()
# Most of a file's time goes to the headers and templates that its neighbours use too, so each part is one unit.
option(CMAKE_UNITY_BUILD "Compile each part as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# SSE 4.2 is for the emulators' inner loops; a precompiled header needs the same options everywhere.
add_compile_options(-Wall -Wextra -Wpedantic -msse4.2 -fno-semantic-interposition -ffunction-sections)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
add_link_options(-Wl,--gc-sections)

set(HIPSHIFT_CUDA "" CACHE PATH "The CUDA toolkit to use when CUDA_PATH is not set")
set(HIPSHIFT_ROCM "" CACHE PATH "The ROCm to use when the machine has none of its own")
set(HIPSHIFT_DEBIAN_ROCM "" CACHE PATH "The ROCm that tools/setup has fetched, whose headers hip-emu is built against")
set(HIPSHIFT_HIP_NVIDIA "" CACHE PATH "A prefix with HIP's headers for NVIDIA")
set(HIPSHIFT_DEVICE_LIBS "" CACHE PATH "An older ROCm, for hip-emu where the machine's has a newer Clang than 22")
set(HIPSHIFT_CUDA_SAMPLES "" CACHE PATH "NVIDIA's samples, for the tests: the folder with Common/ and Samples/")
option(BUILD_TESTING "Build the tests" ON)

find_package(LLVM 22.1 REQUIRED CONFIG PATHS /usr/lib/llvm-22)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX})
find_package(CLI11 REQUIRED)
find_package(fmt 10 REQUIRED)
find_package(inja REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED)
find_path(EIGEN_INCLUDE_DIR unsupported/Eigen/FFT PATH_SUFFIXES eigen3)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)

include_directories(${PROJECT_SOURCE_DIR})
# lib/support/fmt.cpp stands in for fmt's library.
include_directories(SYSTEM $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_link_libraries(llvm INTERFACE LLVM)

# For the runner and the tracer, which load no LLVM: the linker takes only XXH3 from this archive.
add_library(llvm-xxhash INTERFACE)
target_include_directories(llvm-xxhash SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(llvm-xxhash INTERFACE $<TARGET_FILE:LLVMSupport>)
# CLI11's functions are compiled once, in tools/hipshift/cli11.cpp.
add_library(cli11 INTERFACE)
target_link_libraries(cli11 INTERFACE CLI11::CLI11)
target_compile_definitions(cli11 INTERFACE CLI11_COMPILE)
add_library(boost INTERFACE)
target_include_directories(boost SYSTEM INTERFACE ${BOOST_INCLUDE_DIR})

include(tools/cmake/parts.cmake)
include(tools/cmake/emulators.cmake)
add_custom_target(product)
add_parts_below(lib verify tools)

# The build tree has the layout of an installation, so the programs find their data the same way in both.
foreach(folder rules samples)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/hipshift/${folder} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/hipshift USE_SOURCE_PERMISSIONS)
endforeach()
include(tools/packaging/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
