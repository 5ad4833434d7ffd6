# Part of hipshift's support files. SPDX-License-Identifier: MIT
#
# What CMake does for CUDA and not for HIP: it compiles .cu files, optimises kernels in every build, links
# device code across files, and offers FindCUDA's commands. Include this before project(), and call
# hipshift_use_hip() after it.
#
#   -DROCM_PATH=FOLDER                 ROCm; by default $ROCM_PATH, else /opt/rocm
#   -DCMAKE_HIP_ARCHITECTURES=gfx90a   the GPUs to build for; by default $HIP_ARCH, else this machine's, else gfx942

include_guard(DIRECTORY)
cmake_policy(VERSION 3.21)

if(DEFINED ENV{ROCM_PATH})
  set(ROCM_PATH "$ENV{ROCM_PATH}" CACHE PATH "Where ROCm is installed")
endif()
set(ROCM_PATH /opt/rocm CACHE PATH "Where ROCm is installed")
list(APPEND CMAKE_PREFIX_PATH "${ROCM_PATH}")

if(NOT CMAKE_HIP_COMPILER AND EXISTS "$ENV{HIPCXX}")
  set(CMAKE_HIP_COMPILER "$ENV{HIPCXX}")
elseif(NOT CMAKE_HIP_COMPILER AND NOT DEFINED ENV{HIPCXX} AND EXISTS "${ROCM_PATH}/llvm/bin/clang++")
  set(CMAKE_HIP_COMPILER "${ROCM_PATH}/llvm/bin/clang++")
endif()

if(DEFINED ENV{HIP_ARCH})
  set(CMAKE_HIP_ARCHITECTURES $ENV{HIP_ARCH} CACHE STRING "The GPUs to build for")
elseif(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
  execute_process(COMMAND "${ROCM_PATH}/bin/rocm_agent_enumerator" OUTPUT_VARIABLE HIP_ARCH ERROR_QUIET)
  string(REGEX MATCH "gfx[1-9][0-9a-f]+" HIP_ARCH "${HIP_ARCH} gfx942")
  set(CMAKE_HIP_ARCHITECTURES ${HIP_ARCH} CACHE STRING "The GPUs to build for")
endif()
set(HIP_ARCH ${CMAKE_HIP_ARCHITECTURES})

# Tests of CUDA's version see the level that the sources see.
set(HIPSHIFT_CUDA_VERSION_MAJOR 12)
set(HIPSHIFT_CUDA_VERSION_MINOR 9)
set(HIPSHIFT_CUDA_VERSION ${HIPSHIFT_CUDA_VERSION_MAJOR}.${HIPSHIFT_CUDA_VERSION_MINOR})

# nvcc keeps these from kernels, and Clang does not.
set(_hipshift_fast_math "-ffast-math|-ffinite-math-only|-funsafe-math-optimizations|-fassociative-math|-freciprocal-math|-fno-signed-zeros")

# hipshift_use_hip([ENABLE_LANGUAGE] [PACKAGES <package>...])
# Without ROCm it does nothing, so a project whose GPU code is optional still builds.
macro(hipshift_use_hip)
  cmake_parse_arguments(_hipshift ENABLE_LANGUAGE "" PACKAGES ${ARGN})
  # ROCm's packages need it.
  enable_language(CXX)
  find_package(hip QUIET)
  if(hip_FOUND)
    if(_hipshift_ENABLE_LANGUAGE)
      enable_language(HIP)
    endif()
    foreach(_hipshift_package IN LISTS _hipshift_PACKAGES)
      find_package(${_hipshift_package} CONFIG)
    endforeach()
    if(NOT hip_HIPCC_EXECUTABLE)
      set(hip_HIPCC_EXECUTABLE "${hip_BIN_INSTALL_DIR}/hipcc")
    endif()
    # C and C++ files that call the runtime.
    string(TOUPPER "${HIP_PLATFORM}" _hipshift_platform)
    add_compile_definitions(__HIP_PLATFORM_${_hipshift_platform}__=1)
    include_directories(SYSTEM ${hip_INCLUDE_DIRS})
    link_directories(${hip_LIB_INSTALL_DIR})
    add_compile_options("$<$<AND:$<COMPILE_LANGUAGE:HIP>,$<CONFIG:>>:-O3>")
    cmake_language(DEFER CALL _hipshift_finish_targets)
  endif()
endmacro()

# FindCUDA's cuda_add_executable and cuda_add_library.
function(hipshift_add_executable name)
  cmake_parse_arguments(given "" "" OPTIONS ${ARGN})
  add_executable(${name} ${given_UNPARSED_ARGUMENTS})
  _hipshift_apply_hipcc_flags(${name} ${given_OPTIONS})
endfunction()

function(hipshift_add_library name)
  cmake_parse_arguments(given "" "" OPTIONS ${ARGN})
  add_library(${name} ${given_UNPARSED_ARGUMENTS})
  _hipshift_apply_hipcc_flags(${name} ${given_OPTIONS})
endfunction()

function(_hipshift_apply_hipcc_flags target)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
  set(configurations DEBUG RELEASE MINSIZEREL RELWITHDEBINFO)
  cmake_parse_arguments(given "" "" "${configurations}" ${ARGN})
  set(flags ${HIP_HIPCC_FLAGS} ${HIP_HIPCC_FLAGS_${configuration}} ${given_UNPARSED_ARGUMENTS} ${given_${configuration}})
  if(NOT DEFINED HIP_PROPAGATE_HOST_FLAGS OR HIP_PROPAGATE_HOST_FLAGS)
    list(PREPEND flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}})
  endif()
  list(JOIN flags " " flags)
  string(REPLACE "-Ofast" "-O3 -ffast-math" flags "${flags}")
  string(REGEX REPLACE "(-Xarch_host )?(${_hipshift_fast_math})" "-Xarch_host \\2" flags "${flags}")
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:SHELL:${flags}>")
  set_target_properties(${target} PROPERTIES HIP_SEPARABLE_COMPILATION "${CMAKE_HIP_SEPARABLE_COMPILATION}")
  # Through the properties, since one target cannot take both forms of target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES hip::host)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
endfunction()

# Marks the .cu files that a target's property lists as HIP, in each of `folders`.
function(_hipshift_mark_sources target property folders)
  get_property(sources TARGET ${target} PROPERTY ${property})
  get_target_property(source_folder ${target} SOURCE_DIR)
  get_target_property(binary_folder ${target} BINARY_DIR)
  foreach(source IN LISTS sources)
    if(NOT source MATCHES "([^:,<>]+\\.cu)>*$")
      continue()
    endif()
    cmake_path(ABSOLUTE_PATH CMAKE_MATCH_1 BASE_DIRECTORY "${source_folder}" NORMALIZE OUTPUT_VARIABLE file)
    if(NOT EXISTS "${file}")
      cmake_path(ABSOLUTE_PATH CMAKE_MATCH_1 BASE_DIRECTORY "${binary_folder}" NORMALIZE OUTPUT_VARIABLE file)
    endif()
    get_property(language SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY LANGUAGE)
    if(NOT language)
      set_source_files_properties("${file}" DIRECTORY ${folders} PROPERTIES LANGUAGE HIP)
    endif()
  endforeach()
endfunction()

# Keeps a target's fast arithmetic on the host, and silences the warning that HIP gives for each unread status.
function(_hipshift_adjust_options target)
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  string(REGEX REPLACE "(^|;|>:)-Ofast" "\\1-O3;-ffast-math" options "${options}")
  string(REGEX REPLACE "(^|;|>:)(-Xarch_host;)?(${_hipshift_fast_math})"
         "\\1$<IF:$<COMPILE_LANGUAGE:HIP>,SHELL:-Xarch_host \\3,\\3>" options "${options}")
  set_property(TARGET ${target} PROPERTY COMPILE_OPTIONS "${options}"
               "$<$<COMPILE_LANGUAGE:HIP>:-Wno-unused-value;-Wno-unknown-warning-option>"
               "$<$<COMPILE_LANGUAGE:CXX>:-Wno-unused-result>")
endfunction()

function(_hipshift_list_folders folder result)
  set(all "${folder}")
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _hipshift_list_folders("${child}" below)
    list(APPEND all ${below})
  endforeach()
  set(${result} "${all}" PARENT_SCOPE)
endfunction()

# Runs at the end of the project, when every target has its sources, however they were listed.
function(_hipshift_finish_targets)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT "HIP" IN_LIST languages)
    return()
  endif()
  _hipshift_list_folders("${CMAKE_CURRENT_SOURCE_DIR}" folders)
  set(linked "")
  set(links_device_code FALSE)
  foreach(folder IN LISTS folders)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    get_directory_property(folder_is_separable DIRECTORY "${folder}" DEFINITION CMAKE_HIP_SEPARABLE_COMPILATION)
    foreach(target IN LISTS targets)
      _hipshift_mark_sources(${target} INTERFACE_SOURCES "${folders}")
      get_target_property(type ${target} TYPE)
      if(type MATCHES "UTILITY|INTERFACE_LIBRARY")
        continue()
      endif()
      _hipshift_mark_sources(${target} SOURCES "${folder}")
      _hipshift_adjust_options(${target})
      list(APPEND linked ${target})
      get_target_property(is_separable ${target} HIP_SEPARABLE_COMPILATION)
      if(is_separable OR (folder_is_separable AND is_separable MATCHES "NOTFOUND"))
        target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>")
        set(links_device_code TRUE)
      endif()
    endforeach()
  endforeach()
  # A static library's device code is linked by whichever target takes the library in.
  if(links_device_code)
    set_property(TARGET ${linked} APPEND PROPERTY LINK_OPTIONS "$<$<LINK_LANGUAGE:HIP>:SHELL:-fgpu-rdc --hip-link>")
  endif()
endfunction()
