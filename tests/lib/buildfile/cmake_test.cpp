#include "lib/support/text.h"
#include "tests/support/build_files.h"

namespace hipshift::test {
namespace {

class CMakeFiles : public BuildFiles {
protected:
  static constexpr std::string_view heading = "cmake_minimum_required(VERSION 3.25)\nproject(app CXX CUDA)\n";

  /// What commands become in a CUDA project.
  std::string commands(const std::string &text) {
    const std::string all = ported("CMakeLists.txt", std::string(heading) + text);
    return all.substr(all.find('\n', all.find("hipshift_use_hip")) + 1);
  }

  ProcessResult portOf(const std::string &text) {
    write("src/CMakeLists.txt", std::string(heading) + text);
    return port();
  }
};

TEST_F(CMakeFiles, EachCommandGetsItsCounterpart) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"check_language(CUDA) # CUDA", "check_language(HIP) # CUDA"},
      {"if(CMAKE_CUDA_COMPILER)\nenable_language(CUDA)\nendif()",
       "if(CMAKE_HIP_COMPILER)\nenable_language(HIP)\nendif()"},
      {"set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)",
       "# set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)"},
      {"find_package(CUDAToolkit 12 REQUIRED COMPONENTS cublas)", "find_package(hip REQUIRED)"},
      {"set_property(TARGET a PROPERTY CUDA_ARCHITECTURES 70 80)",
       "set_property(TARGET a PROPERTY HIP_ARCHITECTURES \"${HIP_ARCH}\")"},
      {"set_source_files_properties(a.cpp PROPERTIES LANGUAGE CUDA)",
       "set_source_files_properties(a.cpp PROPERTIES LANGUAGE HIP)"},
      {"target_compile_features(a PUBLIC cuda_std_17)", "target_compile_features(a PUBLIC hip_std_17)"},
      {"target_link_libraries(a CUDA::cufft curand ${CUDA_CUBLAS_LIBRARIES} m)",
       "target_link_libraries(a hip::hipfft hip::hiprand roc::hipblas m)"},
      {"add_demo(NAME cufft LINK_LIBRARIES cufft)", "add_demo(NAME cufft LINK_LIBRARIES hip::hipfft)"},
      {"set(EXTRA_LIBS m cusparse)", "set(EXTRA_LIBS m roc::hipsparse)"},
      {"link_directories($ENV{CUDA_HOME}/lib64)", "link_directories(${ROCM_PATH}/lib)"},
      {"string(APPEND CMAKE_CUDA_FLAGS \" -arch=sm_70 -Xcompiler \\\"-Wall -g\\\" -rdc=true\")",
       "string(APPEND CMAKE_HIP_FLAGS \" -Wall -g -fgpu-rdc\")"},
      {"add_compile_options(\"$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-Wall,-g;-Xptxas;-v>\")",
       "add_compile_options(\"$<$<COMPILE_LANGUAGE:HIP>:-Wall;-g>\")"},
      {"set(CUDA_NVCC_FLAGS ${CUDA_NVCC_FLAGS};-O3;-gencode arch=compute_70,code=sm_70)",
       "set(HIP_HIPCC_FLAGS ${HIP_HIPCC_FLAGS};-O3)"},
      {"if(CUDAToolkit_VERSION VERSION_LESS 11)\nendif()",
       "if(HIPSHIFT_CUDA_VERSION VERSION_LESS 11)\nendif()"},
      {"add_definitions(-DCUDA_FOUND)\nmessage(\"CUDA_FOUND: nvcc -G\")",
       "add_definitions(-DCUDA_FOUND)\nmessage(\"CUDA_FOUND: nvcc -G\")"},
      {"add_library(cuda a.cu)\ntarget_link_libraries(a cuda)",
       "add_library(cuda a.cu)\ntarget_link_libraries(a cuda)"},
  };
  std::string original;
  std::string expected;
  for (const auto &[cuda, hip] : cases) {
    original += cuda + "\n";
    expected += hip + "\n";
  }
  EXPECT_EQ(commands(original), expected);
}

TEST_F(CMakeFiles, LineEndsAndTheByteOrderMarkStay) {
  const std::string text =
      "cmake_minimum_required(VERSION 3.10) # caf\xE9\nproject(app CUDA)\nlink_libraries(CUDA::cublas)\n";
  const std::string clean = ported("CMakeLists.txt", text);
  EXPECT_TRUE(has(clean, "project(app HIP)\nhipshift_use_hip(PACKAGES hipblas)\n"));
  EXPECT_EQ(ported("CMakeLists.txt", "\xEF\xBB\xBF" + replaceAll(text, "\n", "\r\n")),
            "\xEF\xBB\xBF" + replaceAll(clean, "\n", "\r\n"));
}

TEST_F(CMakeFiles, OnlyWhatTheDefaultBuildMayMeetIsAnError) {
  const std::string link = "target_link_libraries(a CUDA::nppc)\n";
  EXPECT_TRUE(
      ends(portOf(link), 1, "CMakeLists.txt:3:25: error: ROCm has no library in place of CUDA::nppc"));
  EXPECT_TRUE(
      ends(portOf("option(IMAGES \"\" OFF)\nif(IMAGES)\n" + link + "endif()\n"), 0, "[build-side-rule]"));
  EXPECT_TRUE(ends(portOf("option(IMAGES \"\" ON)\nif(IMAGES)\n" + link + "endif()\n"), 1));
  EXPECT_TRUE(ends(portOf("add_custom_target(profile COMMAND ncu app)\n"), 0, "[build-side-rule]"));
  EXPECT_TRUE(
      ends(portOf("add_executable(a \"main.cu)\n"), 1, "CMakeLists.txt:3:1: error: copied unchanged"));
}

TEST_F(CMakeFiles, AFindCudaProjectBuildsAndRunsWithItsFlagsAndItsSharedLibrary) {
  write("src/fill.cu", "__global__ void put(int *value) { *value = FIRST + SECOND; }\n"
                       "void fill(int *value) { put<<<1, 1>>>(value); cudaDeviceSynchronize(); }\n");
  write("src/host.cpp", "#include <cuda_runtime.h>\n#include <cstdio>\nvoid fill(int *);\n"
                        "int main() { int *value; cudaMallocManaged(&value, 4); fill(value); "
                        "std::printf(\"got %d\\n\", *value); }\n");
  ported("CMakeLists.txt",
         "cmake_minimum_required(VERSION 2.8)\nproject(old CXX)\nfind_package(CUDA REQUIRED)\n"
         "list(APPEND CUDA_NVCC_FLAGS \"-arch=sm_35 -DFIRST=40 "
         "--use_fast_math\")\ninclude_directories(${CUDA_INCLUDE_DIRS})\n"
         "cuda_add_library(fill SHARED fill.cu OPTIONS -DSECOND=2)\nadd_executable(old "
         "host.cpp)\ntarget_link_libraries(old fill ${CUDA_LIBRARIES})\n");
  EXPECT_TRUE(ends(hipshift({"run", "port", "--on", "hip-emu"}), 0, "got 42"));
}

} // namespace
} // namespace hipshift::test
