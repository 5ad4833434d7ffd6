#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"
#include "lib/toolchain/rocm.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

class SampleProjects : public Workspace {
protected:
  void expectPortToRun(const std::string &sample, std::string_view output) {
    const fs::path original = repository() / "samples" / sample;
    EXPECT_TRUE(ends(hipshift({"run", original, "--on", "cuda", "--bundle", "cuda"}), 0));
    EXPECT_TRUE(fs::exists(path("cuda/lib/libcudart.so.12")) || fs::exists(path("cuda/lib/libcudart.so.13")));
    ASSERT_TRUE(ends(hipshift({"port", original, "-o", "port"}), 0));
    EXPECT_TRUE(ends(hipshift({"run", "port", "--on", "hip-emu"}), 0, output));
    EXPECT_TRUE(ends(hipshift({"run", "port", "--on", "hip-nvidia", "--bundle", "hip-nvidia"}), 0));
    EXPECT_FALSE(fs::exists(original / "build") || fs::exists(path("port/build")));
  }

  /// Makes rocm/ a ROCm that holds nothing of hipshift's: the machine's headers and runtime, and Clang. The
  /// packages that tools/setup fetches have no hipcc and no complete CMake package, so it gets small ones.
  void layOutRocm() {
    const toolchain::Rocm rocm = toolchain::Rocm::find();
    const std::string libraries = rocm.clang.parent_path().parent_path() / "lib";
    const std::string clang = shellCommand(
        toolchain::compileWith(rocm.clang) +
        Arguments{"-w", "--rocm-path=" + rocm.root.string(),
                  "--rocm-device-lib-path=" + rocm.deviceLibraries.string(), "-isystem",
                  rocm.root / "include", "-D__AMDGCN_WAVEFRONT_SIZE=64", "-no-hip-rt",
                  "-L" + rocm.libraryFolder.string(), "-L" + libraries, "-Wl,--allow-shlib-undefined"});
    writeFile(path("rocm/llvm/bin/clang++"), "#!/bin/sh\nexec " + clang + " \"$@\"\n", fs::perms::owner_all);
    writeFile(path("rocm/bin/hipcc"),
              "#!/bin/sh\ncase \"$*\" in *.cu) set -- -x hip \"$@\" ;; *' -c '*) ;; *) set -- --hip-link "
              "\"$@\" ;; esac\nexec " +
                  clang + " -O3 \"$@\"\n",
              fs::perms::owner_all);
    fs::create_directory_symlink(rocm.root / "include", path("rocm/include"));
    write("rocm/lib/cmake/hip-lang/hip-lang-config.cmake", "");
    write("rocm/lib/cmake/hip/hip-config.cmake",
          "set(HIP_PLATFORM amd)\nset(hip_INCLUDE_DIRS ${ROCM_PATH}/include)\nif(NOT TARGET "
          "hip::host)\nadd_library(hip::host INTERFACE IMPORTED)\n"
          "target_link_libraries(hip::host INTERFACE amdhip64)\nendif()\n");
    environment["ROCM_PATH"] = path("rocm");
    environment["PATH"] = toolchain::findClang().parent_path().string() + ":" + environmentVariable("PATH");
  }
};

TEST_F(SampleProjects, TheCMakeOneBuildsWithNvccAndItsPortRunsRight) {
  expectPortToRun("particles", "0 of 1000 particles are wrong");
}

TEST_F(SampleProjects, TheMakeOneBuildsWithNvccAndItsPortRunsRight) {
  expectPortToRun("histogram", "the histograms are equal");
}

TEST_F(SampleProjects, TheirPortsBuildForGfx942WithPlainCMakeAndMake) {
  for (const char *sample : {"particles", "histogram"})
    ASSERT_TRUE(ends(hipshift({"port", repository() / "samples" / sample, "-o", sample, "--no-parse"}), 0));
  layOutRocm();
  const std::string cmake = *toolchain::findBuildTool("cmake");
  ASSERT_TRUE(ends(run({cmake, "-S", "particles", "-B", "build",
                        "-DCMAKE_HIP_COMPILER_ROCM_ROOT=" + path("rocm").string()}),
                   0));
  ASSERT_TRUE(ends(run({cmake, "--build", "build"}), 0));
  EXPECT_TRUE(contains(read("build/app/particles"), "amdgcn-amd-amdhsa--gfx942"));
  ASSERT_TRUE(ends(run({*toolchain::findBuildTool("make"), "-C", "histogram"}), 0));
  EXPECT_TRUE(contains(read("histogram/build/histogram"), "amdgcn-amd-amdhsa--gfx942"));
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
  const std::string makefile = "app:\n\thipcc -DWORD='\"hi\"' say.c -o app -lhipblas\n";
  EXPECT_EQ(runWith(makefile).out, "hi\n");
  write("my prój/say.c", "int hipblasCreate(void *);\nint main(void) { return hipblasCreate(0); }\n");
  for (const char *kind : {"make", "plain"})
    EXPECT_TRUE(
        ends(runWith(makefile, {"--build", kind}), 3, "calls libhipblas, which the emulator does not have"));
}

} // namespace
} // namespace hipshift::test
