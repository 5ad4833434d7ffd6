#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <nlohmann/json.hpp>

namespace hipshift::test {
namespace {

class AskedBuild : public Workspace {
protected:
  static constexpr std::string_view kernel =
      "#include <cstdio>\n__global__ void k() { printf(\"%d\\n\", VALUE); }\n"
      "int main() {\n  k<<<1, 1>>>();\n  cudaDeviceSynchronize();\n}\n";

  ProcessResult port(const Arguments &options) {
    return hipshift(Arguments{"port", "in", "-o", "out", "--force"} + options);
  }
};

TEST_F(AskedBuild, GivesTheUnitsFlagsAndGeneratedHeadersAndSetsTheRestAside) {
  write("in/main.cu", "#include \"made.h\"\n" + std::string(kernel));
  write("in/maker.c", "#include <stdio.h>\nint main(void) { puts(\"#define VALUE (BASE + 1)\"); }\n");
  write("in/sycl.cpp", "#include <sycl/sycl.hpp>\nint f() { register int x = umin(1, 2); return x; }\n");
  write("in/spare.cu", "#include <windows.h>\n#include <nvjpeg.h>\nvoid f() { cudaFree(0); }\n");
  write("in/Makefile",
        "ifeq ($(GPU),1)\nall: app\nendif\nnothing:\nmaker: maker.c\n\tcc $< -o $@\n"
        "made.h: maker\n\t./maker > $@\napp: main.cu made.h\n\tnvcc -DBASE=$(shell echo 41) $< -o $@\n");
  EXPECT_TRUE(ends(port({}), 1, "hipshift scan in --build make --build-arg GPU=1 [build-not-asked]"));
  EXPECT_TRUE(ends(port({"--build", "make"}), 2,
                   "compiles no CUDA. Turn that on with --build make --build-arg GPU=1"));

  const ProcessResult result = port({"--build-arg", "GPU=1", "--check", "--report", "report"});
  EXPECT_TRUE(ends(result, 0, "renames 1 source by spelling alone, and leaves 1 unchanged"));
  EXPECT_TRUE(has(result.out, "2 of 2 units compile for gfx942, and the port's own build succeeds"));
  EXPECT_EQ(read("out/sycl.cpp"), read("in/sycl.cpp"));
  EXPECT_TRUE(has(read("out/spare.cu"), "hipFree"));
  const nlohmann::json report = nlohmann::json::parse(read("report/report.json"));
  EXPECT_EQ(report["coverage"]["percent"], 100);
  EXPECT_EQ(report["set_aside"]["left"], 1);
  for (const char *made : {"in/made.h", "in/maker", "out/made.h", "out/app"})
    EXPECT_FALSE(fs::exists(path(made))) << made;
  EXPECT_TRUE(ends(hipshift({"run", "out", "--on", "hip-emu", "--build-arg", "GPU=1", "--program", "app"}), 0,
                   "42\n"));
}

TEST_F(AskedBuild, CMakeGivesTheLanguageOfACppFileAndOnlyItsOwnModulesChange) {
  write("in/main.cpp", kernel);
  write("in/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(app CXX)\ninclude(${MODEL}/model.cmake)\n"
        "if(OTHER)\n  set(CMAKE_CUDA_FLAGS -DVALUE=0)\nendif()\nadd_executable(app main.cpp)\n");
  write("in/cuda/model.cmake",
        "enable_language(CUDA)\nset_source_files_properties(main.cpp PROPERTIES LANGUAGE CUDA)\n"
        "set(KIND RELEASE)\nset(CMAKE_CUDA_FLAGS_${KIND} -DVALUE=7)\n"
        "set(NOTE \"Path to the CUDA nvcc compiler\")\nset(MORE -O2 \"-lineinfo\" \"--extended-lambda\" "
        "\"-arch=sm_70\")\n");
  write("in/acc/model.cmake", "add_compile_options(--restrict -gpu=${CUDA_ARCH})\n");
  EXPECT_TRUE(
      ends(port({"--build-arg", "-DMODEL=cuda", "--build-arg", "-DCMAKE_BUILD_TYPE=Release", "--check"}), 0,
           "own build succeeds"));
  EXPECT_EQ(read("out/acc/model.cmake"), read("in/acc/model.cmake"));
  EXPECT_TRUE(
      has(read("out/cuda/model.cmake"), "the CUDA nvcc compiler\")\nset(MORE -O2 \"-gline-tables-only\")"));
}

TEST_F(AskedBuild, WhatThePortedBuildDoesOtherwiseIsAnError) {
  write("in/main.cu", kernel);
  write("in/Makefile",
        "VALUE := $(shell nvcc --version | grep -q release && echo -DVALUE=1)\n"
        "app: main.cu\n\tnvcc $(VALUE) $< -o $@ $(shell echo -lcu)blas\n\t$(shell echo cuobj)dump $@\n");
  const ProcessResult result = port({"--build", "auto"});
  EXPECT_TRUE(ends(result, 1, "the ported build loses -DVALUE=1: main.cu [build-differs]"));
  EXPECT_TRUE(has(result.err, "still links NVIDIA's libcublas"));
  EXPECT_TRUE(has(result.err, "still runs NVIDIA's cuobjdump"));
}

TEST_F(AskedBuild, CheckNamesTheSourceLineOfAFailureAndWhatDoesNotLink) {
  write("in/a.cu", "int missing();\nint main() { return missing(); }\n");
  write("in/b.cu", "\n#ifdef __HIP_PLATFORM_AMD__\nint broken = ;\n#endif\n");
  write("in/Makefile", "all: a b.o\na: a.cu\n\tnvcc $< -o $@\nb.o: b.cu\n\tnvcc -c $<\n");
  const ProcessResult result = hipshift({"scan", "in", "--build", "make", "--check"});
  EXPECT_TRUE(ends(result, 1, "in/b.cu:3:14: error: b.cu does not compile for gfx942"));
  EXPECT_TRUE(has(result.err, "a does not link: "));
  EXPECT_TRUE(has(result.out, "1 of 2 units compiles for gfx942, and the port's own build fails"));
}

TEST_F(AskedBuild, TheSettingsOfAConfigurationCountOnlyWhenTheBuildIsAskedFor) {
  write("in/main.cu", kernel);
  write("in/Makefile",
        "app: main.cu\n\ttouch " + path("ran").string() + "\n\tnvcc -DVALUE=$(VALUE) $< -o $@\n");
  write("in/hipshift.toml", "format = 1\n[defaults]\nbuild_arguments = [\"VALUE=3\"]\n");
  EXPECT_TRUE(ends(port({}), 1, "[not-parsed]"));
  EXPECT_FALSE(fs::exists(path("ran")));
  EXPECT_TRUE(ends(port({"--build", "auto"}), 0));
  EXPECT_TRUE(fs::exists(path("ran")));
}

TEST_F(AskedBuild, TheHostsFastArithmeticStaysOutOfKernels) {
  write("in/main.cu",
        "#include <cstdio>\n__global__ void k(float zero) { printf(\"%d\\n\", (int)isnan(zero / zero)); }\n"
        "int main() {\n  k<<<1, 1>>>(0);\n  cudaDeviceSynchronize();\n}\n");
  write("in/Makefile", "OPTS = -Ofast\nCFLAGS = -Wall $(OPTS)\napp: main.cu\n\tnvcc --compiler-options "
                       "\"$(CFLAGS)\" $< -o $@\n");
  write("in/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.18)\nproject(app CXX CUDA)\nadd_compile_options(-ffast-math)\n"
        "string(APPEND CMAKE_CUDA_FLAGS \" -Xcompiler=-ffinite-math-only\")\nadd_executable(app main.cu)\n");
  ASSERT_TRUE(ends(port({"--build", "make"}), 0));
  for (const char *kind : {"make", "cmake"})
    EXPECT_EQ(hipshift({"run", "out", "--on", "hip-emu", "--build", kind}).out, "1\n") << kind;
  const ProcessResult made = hipshift({"env", "make", "-C", "out"});
  EXPECT_TRUE(ends(made, 0));
  EXPECT_FALSE(contains(made.err, "warning")) << made.err;
}

TEST_F(AskedBuild, OnlyTheChosenProgramIsBuilt) {
  write("in/say.c", "int puts(const char *);\nint main(void) { puts(\"said\"); }\n");
  write("in/Makefile", "all: broken bin/say\nbroken:\n\tfalse\nbin/say:\n\tmkdir -p bin && cc say.c -o $@\n");
  write("in/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(say C)\nadd_custom_target(broken "
                             "ALL false)\nadd_executable(say say.c)\n");
  for (const char *kind : {"make", "cmake"})
    EXPECT_TRUE(
        ends(hipshift({"run", "in", "--on", "hip-emu", "--build", kind, "--program", "say"}), 0, "said"))
        << kind;
}

} // namespace
} // namespace hipshift::test
