#include "lib/buildfile/read/words.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"
#include "tests/support/build_files.h"

namespace hipshift::test {
namespace {

class Makefiles : public BuildFiles {
protected:
  /// The commands that Make itself would run for the port, on one line.
  std::string commands(std::string_view makefile) {
    ported("Makefile", makefile);
    const ProcessResult make = run(
        {*toolchain::findBuildTool("make"), "-n", "--no-print-directory", "-C", "port", "ROCM_PATH=/rocm"});
    EXPECT_TRUE(ends(make, 0));
    return join(buildfile::blankSeparated(make.out), " ");
  }

  ProcessResult portOf(std::string_view makefile) {
    write("src/Makefile", makefile);
    return port();
  }
};

TEST_F(Makefiles, OptionsAndLibrariesAreTranslated) {
  EXPECT_EQ(
      commands("ARCH = sm_60\nFLAGS = -arch=$(ARCH) -Xcompiler \"-Wall -g\",-fPIC\nFLAGS += -Xptxas -v "
               "--extended-lambda -G\n"
               "app: main.cu\n\t/usr/local/cuda-12.4/bin/nvcc -ccbin g++ $(FLAGS) $< -Xlinker -z,now "
               "-L/usr/local/cuda/lib64 -lcublas\n"),
      "/rocm/bin/hipcc --offload-arch=gfx942 -Wall -g -fPIC -g main.cu -Wl,-z,now -L/rocm/lib -lhipblas");
}

TEST_F(Makefiles, OtherProgramsKeepTheirOptionsAndCommentsStay) {
  const std::string rest =
      "\n# nvcc -arch=sm_70\nCUDA_PATH = kernels\ndata:\n\tgzip -dc $(CUDA_PATH)/data.gz # nvcc -G\n";
  EXPECT_TRUE(ported("Makefile", "app: main.cu\n\tnvcc $<\n" + rest).ends_with(rest));
}

TEST_F(Makefiles, ACommandThatMayOnlyBePrintedStillRuns) {
  EXPECT_EQ(commands("ifneq ($(shell echo 1),1)\nEXEC = @echo\nendif\nmain.o: main.cu\n\t$(EXEC) nvcc "
                     "-arch=sm_70 -c $<\n"),
            "hipcc --offload-arch=gfx942 -c main.cu");
}

TEST_F(Makefiles, AMakefileWithoutCudaStaysAsItIs) {
  const std::string text = "CFLAGS = -Werror -std=c++11\ndocs:\n\tdoxygen\n";
  EXPECT_EQ(ported("Makefile", text), text);
}

TEST_F(Makefiles, LineEndsAndTheByteOrderMarkStay) {
  const std::string text = "# caf\xE9\n\nG = -gencode arch=compute_70,code=sm_70 \\\n  -gencode "
                           "arch=compute_80,code=sm_80\napp: main.cu\n\tnvcc $(G) $<\n";
  const std::string clean = ported("Makefile", text);
  EXPECT_TRUE(has(clean, "G = --offload-arch=$(HIP_ARCH)\napp"));
  EXPECT_EQ(ported("Makefile", "\xEF\xBB\xBF" + replaceAll(text, "\n", "\r\n")),
            "\xEF\xBB\xBF" + replaceAll(clean, "\n", "\r\n"));
}

TEST_F(Makefiles, HostCodeGetsHipsHeadersAlsoFromABuiltInRule) {
  write("src/host.cpp", "#include <cuda_runtime.h>\n");
  EXPECT_EQ(commands("app: host.o\n\tg++ -o $@ $^ -lcudart\n"),
            "g++ -D__HIP_PLATFORM_AMD__ -I/rocm/include -c -o host.o host.cpp /rocm/bin/hipcc -o app host.o "
            "-lamdhip64");
}

TEST_F(Makefiles, ObjectsAfterASourceAreNotTakenForHip) {
  write("src/old.o", "");
  EXPECT_EQ(commands("app: main.cu old.o\n\tnvcc -arch=sm_70 $^ -o $@\n"),
            "hipcc --offload-arch=gfx942 main.cu -x none old.o -o app");
}

TEST_F(Makefiles, ALibraryOfRelocatableCodeIsArchivedAndLinkedByHipcc) {
  EXPECT_EQ(
      commands(
          "app: lib.a\n\tnvcc -o $@ $^\nlib.a: main.o\n\tnvcc -lib -o $@ $^\n%.o: %.cu\n\tnvcc -dc $<\n"),
      "hipcc --offload-arch=gfx942 -fgpu-rdc -c main.cu ar rcs lib.a main.o hipcc -fgpu-rdc "
      "--offload-arch=gfx942 -o app lib.a");
}

TEST_F(Makefiles, HeadersAndFragmentsFromOutsideAreFoundInThePort) {
  write("common/util.h", "void wait() { cudaDeviceSynchronize(); }\n");
  write("common/flags.mk", "NVCC = nvcc -arch=sm_70\n");
  write("src/main.cu", "#include <util.h>\n");
  EXPECT_EQ(commands("include ../common/flags.mk\napp: main.cu ../common/util.h\n\t$(NVCC) -I../common $^\n"),
            "hipcc --offload-arch=gfx942 -I. main.cu util.h -Wno-unused-value");
}

TEST_F(Makefiles, OnlyWhatTheDefaultBuildMeetsIsAnError) {
  const std::string rules = "app: main.cu\n\tnvcc $<\nmain.ltoir: main.cu\n\tnvcc -ltoir $<\n";
  EXPECT_TRUE(
      ends(portOf(rules), 0, "Makefile:4:7: warning: hipcc has no option like -ltoir [build-side-rule]"));
  EXPECT_TRUE(ends(portOf("all: app main.ltoir\n" + rules), 1,
                   "Makefile:5:7: error: hipcc has no option like -ltoir"));
  EXPECT_TRUE(ends(portOf("ifdef IMAGES\nLIBS = -lnppc\nendif\napp: main.cu\n\tnvcc $< $(LIBS)\n"), 0,
                   "[build-side-rule]"));
  EXPECT_TRUE(ends(portOf("LIBS = -lnppc\napp: main.cu\n\tnvcc $< $(LIBS)\n"), 1,
                   "Makefile:1:8: error: ROCm has no library"));
  EXPECT_TRUE(ends(
      portOf("# hipshift: allow(build-not-converted)\nLIBS = -lnppc\napp: main.cu\n\tnvcc $< $(LIBS)\n"), 0));
}

TEST_F(Makefiles, WhatIsPutTogetherOrLiesOutsideIsAnError) {
  EXPECT_TRUE(ends(portOf("app: main.cu\n\tnvcc $< $(addprefix -l,cufft)\n"), 1, "still gets -lcufft"));
  EXPECT_TRUE(ends(portOf("app: main.cu\n\tnvcc $<\n\tcp /usr/local/cuda/include/cuda_fp16.h .\n"), 1,
                   "copies CUDA's cuda_fp16.h"));
  write("common/timer.cpp", "");
  EXPECT_TRUE(
      ends(portOf("app: main.cu\n\tnvcc $< $(addprefix ../common/,timer.cpp)\n"), 1, "[build-outside-file]"));
}

TEST_F(Makefiles, ASourceFromOutsideComesAlong) {
  write("common/timer.cpp", "#include <cuda_runtime.h>\nint wait() { return cudaDeviceSynchronize(); }\n");
  EXPECT_TRUE(has(commands("app: main.cu ../common/timer.cpp\n\tnvcc $^\n"), "main.cu timer.cpp"));
  EXPECT_TRUE(has(read("port/timer.cpp"), "hipDeviceSynchronize"));
}

TEST_F(Makefiles, AnotherBuildSystemIsAnErrorOnlyWhereItIsTheOnlyOne) {
  write("src/meson.build", "project('app', 'cuda')\n");
  EXPECT_TRUE(ends(port(), 1, "meson.build:1:17: error: copied unchanged"));
  EXPECT_TRUE(ends(portOf("app: main.cu\n\tnvcc $<\n"), 0, "[build-file]"));
}

} // namespace
} // namespace hipshift::test
