#include "lib/support/text.h"
#include "lib/toolchain/rocm.h"
#include "tests/support/each_rocm.h"
#include <fmt/format.h>

namespace hipshift::test {
namespace {

class SampleProjects : public EachRocm {
protected:
  void expectPortToRun(const std::string &sample, std::string_view output) {
    const fs::path original = repository() / "samples" / sample;
    ASSERT_TRUE(ends(hipshift({"port", original, "-o", "port"}), 0));
    EXPECT_TRUE(ends(hipshift({"run", "port", "--on", "hip-emu"}), 0, output));
    // NVIDIA's targets use no ROCm.
    if (GetParam() == "found") {
      EXPECT_TRUE(ends(hipshift({"run", original, "--on", "cuda", "--bundle", "cuda"}), 0));
      EXPECT_TRUE(fs::exists(path("cuda/lib/libcudart.so.12")) ||
                  fs::exists(path("cuda/lib/libcudart.so.13")));
      EXPECT_TRUE(ends(hipshift({"run", "port", "--on", "hip-nvidia", "--bundle", "hip-nvidia"}), 0));
    }
    EXPECT_FALSE(fs::exists(original / "build") || fs::exists(path("port/build")));
  }
};
INSTANTIATE_TEST_SUITE_P(Each, SampleProjects, EachRocm::versions(), testName);

using OldProjects = Workspace;

TEST_F(OldProjects, MayCountOnMemoryForCstdintAndAFailedBuildIsShownShort) {
  write("app/host.cc", "#include <memory>\nstd::uint8_t small = 1;\n");
  write("app/main.cu", "int main() { return cudaFree(0); }\n");
  write("app/Makefile", "app:\n\tg++ -std=c++17 -Werror -c host.cc\n\tnvcc main.cu host.o -o app\n");
  EXPECT_TRUE(ends(hipshift({"scan", "app", "--build", "auto", "--check"}), 0, "own build succeeds"));
  std::string mistakes;
  for (int line = 0; line < 19; ++line)
    mistakes += fmt::format("unknown{0} value{0};\n", line);
  write("app/host.cc", mistakes);
  const ProcessResult result = hipshift({"verify", "app", "--hip", "app", "--on", "cuda-emu,cuda-emu:sm_80"});
  EXPECT_TRUE(ends(result, 3, "more lines; `hipshift run`"));
  EXPECT_FALSE(has(result.err, "unknown12"));
  EXPECT_TRUE(has(result.out, "make exited with status 2: host.cc:1:1: error"));
}

TEST_P(SampleProjects, TheCMakeOneBuildsWithNvccAndItsPortRunsRight) {
  expectPortToRun("particles", "0 of 1000 particles are wrong");
}

TEST_P(SampleProjects, TheMakeOneBuildsWithNvccAndItsPortRunsRight) {
  expectPortToRun("histogram", "the histograms are equal");
}

TEST_P(SampleProjects, TheirPortsBuildForGfx942WithPlainCMakeAndMake) {
  for (const char *sample : {"particles", "histogram"})
    ASSERT_TRUE(ends(hipshift({"port", repository() / "samples" / sample, "-o", sample, "--no-parse"}), 0));
  environment["HIP_ARCH"] = "gfx942";
  ASSERT_TRUE(ends(hipshift({"env", "cmake", "-S", "particles", "-B", "build"}), 0));
  ASSERT_TRUE(ends(hipshift({"env", "cmake", "--build", "build", "--", "-s"}), 0));
  EXPECT_TRUE(contains(read("build/app/particles"), "amdgcn-amd-amdhsa--gfx942"));
  ASSERT_TRUE(ends(
      run({"sh", "-c", R"sh(eval "$("$0" env)" && make -C histogram)sh", installedPath("bin/hipshift")}), 0));
  EXPECT_TRUE(contains(read("histogram/build/histogram"), "amdgcn-amd-amdhsa--gfx942"));
}

TEST_P(SampleProjects, APortThatCallsEachLibraryLinksByEveryKindOfBuild) {
  ASSERT_TRUE(ends(hipshift({"port", testData() / "libraries/linked", "-o", "port", "--check"}), 0));
  for (const char *kind : {"plain", "make", "cmake"}) {
    ASSERT_TRUE(
        ends(hipshift({"run", "port", "--on", "hip-amd:gfx942", "--build", kind, "--bundle", kind}), 0));
    for (const char *library :
         {"hipblas", "hipblaslt", "hipfft", "hiprand", "hipsparse", "hipsolver", "hiprtc"})
      EXPECT_TRUE(contains(read(fs::path(kind) / "program"), fmt::format("lib{}.so.", library)))
          << kind << library;
    for (const fs::path &carried : fs::directory_iterator(path(kind) / "lib"))
      EXPECT_FALSE(contains(carried.filename().native(), "roc") ||
                   contains(carried.filename().native(), "hip"))
          << carried;
  }
  EXPECT_TRUE(ends(hipshift({"env", "make", "-C", "port"}), 0));
  // With a launcher the program is tried although the driver lists no GPU.
  if (!toolchain::starterOf(toolchain::Rocm::find().root).empty()) {
    EXPECT_TRUE(
        ends(hipshift({"run", "port", "--on", "hip-amd:gfx942", "--build", "make", "--launcher", "env"}), 3,
             "too large for the set-up to fetch"));
  }
}

TEST_P(SampleProjects, TheRealRuntimeIsLoadedAndIsOfTheHeadersVersion) {
  const toolchain::Rocm rocm = toolchain::Rocm::find();
  if (toolchain::starterOf(rocm.root).empty())
    GTEST_SKIP() << "this is the machine's own ROCm";
  write("main.hip", R"(#include <hip/hip_runtime.h>
int main() { int version = 0; hipRuntimeGetVersion(&version); return version / 100000 != HIP_VERSION / 100000; })");
  ASSERT_TRUE(ends(hipshift({"env", "hipcc", "--offload-arch=gfx942", "-w", "main.hip", "-o", "main"}), 0));
  EXPECT_TRUE(ends(run({toolchain::starterOf(rocm.root), path("main")}), 0));
  EXPECT_TRUE(ends(hipshift({"run", "main.hip", "--on", "hip-emu"}), 0));
}

class OwnBuild : public Workspace {
protected:
  void SetUp() override {
    write("my prój/say.c", "int puts(const char *);\nint main(void) { puts(WORD); }\n");
  }

  ProcessResult runWith(std::string_view makefile, const Arguments &options = {}) {
    write("my prój/Makefile", makefile);
    return hipshift(Arguments{"run", "my prój", "--on", "hip-emu"} + options);
  }
};

TEST_F(OwnBuild, OneOfSeveralProgramsIsChosenByName) {
  const std::string makefile =
      "all: one two\none two:\n\t$(CC) -DWORD='\"$@$(END)\"' $(CURDIR)/say.c -o $@\n";
  EXPECT_TRUE(ends(runWith(makefile), 2, "choose one with --program: one, two"));
  EXPECT_TRUE(ends(runWith(makefile, {"--program", "three"}), 2, "makes no program 'three'"));
  EXPECT_EQ(runWith(makefile, {"--program", "two", "--build-arg", "END=!"}).out, "two!\n");
}

TEST_F(OwnBuild, RocmsOwnHipccAndHipconfigAreCalled) {
  const std::string makefile =
      "app:\n\tHIPCC_COMPILE_FLAGS_APPEND=-DWORD=VERSION $(shell hipconfig --path)/bin/hipcc "
      "-DVERSION='\"HIP $(shell hipconfig --version)\"' say.c -o app\n";
  const toolchain::Rocm rocm = toolchain::Rocm::find();
  EXPECT_TRUE(ends(runWith(makefile), 0, fmt::format("HIP {}.{}.", rocm.major, rocm.minor)));
}

TEST_F(OwnBuild, EnvPassesOnTheCommandsStatusAndNamesAMissingProgram) {
  EXPECT_TRUE(ends(hipshift({"env", "sh", "-c", "exit 7"}), 7));
  EXPECT_TRUE(ends(hipshift({"env", "--", "printf", "%s\n", "--help"}), 0, "--help\n"));
  EXPECT_TRUE(ends(hipshift({"env", "no-such-make"}), 2, "cannot find the program 'no-such-make'"));
}

TEST_F(OwnBuild, WritesNothingInOrBesideTheProject) {
  EXPECT_EQ(runWith("app:\n\tcc -DWORD='\"hi\"' say.c -o app\n\tmkdir ../bin && cp app ../bin\n").out,
            "hi\n");
  EXPECT_FALSE(fs::exists(path("my prój/app")) || fs::exists(path("bin")));
}

TEST_F(OwnBuild, AFailureIsInconclusiveAndThePlainBuildCanBeAskedFor) {
  write("my prój/say.c", "int main(void) { return 7; }\n");
  EXPECT_TRUE(ends(runWith("app:\n\tnvcc say.c\n"), 3, "this build calls nvcc"));
  EXPECT_TRUE(ends(runWith("app:\n\ttrue\n"), 3, "makes no program"));
  EXPECT_TRUE(ends(runWith("app:\n\tfalse\n", {"--build", "plain"}), 7));
  EXPECT_TRUE(ends(runWith("", {"--build", "cmake"}), 2, "has no CMakeLists.txt"));
}

TEST_F(OwnBuild, ALibraryThatTheEmulatorLacksMattersOnlyIfItIsCalled) {
  const std::string makefile = "app:\n\thipcc -DWORD='\"hi\"' say.c -o app -lMIOpen\n";
  EXPECT_EQ(runWith(makefile).out, "hi\n");
  write("my prój/say.c", "int miopenCreate(void *);\nint main(void) { return miopenCreate(0); }\n");
  for (const char *kind : {"make", "plain"})
    EXPECT_TRUE(
        ends(runWith(makefile, {"--build", kind}), 3, "calls libMIOpen, which the emulator does not have"));
}

} // namespace
} // namespace hipshift::test
