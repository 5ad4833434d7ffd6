#include "lib/cache/cached_compiler.h"
#include "lib/support/text.h"
#include "tests/support/workspace.h"

#include <random>

namespace hipshift::test {
namespace {

class Cache : public Workspace {
protected:
  void SetUp() override {
    write("app/main.cu", "#include <limit.h>\n"
                         "__global__ void k(int *p) { *p = min(Wide(*p), 1u); }\n"
                         "#ifdef __HIP_DEVICE_COMPILE__\n#include <on_device.h>\n#endif\n");
    write("app/other.cu", "int other() { return cudaFree(0); }\n");
    write("system/limit.h", "typedef unsigned Wide;\n");
    write("system/on_device.h", "\n");
  }
  ProcessResult port(const Arguments &more = {}) {
    return hipshift(Arguments{"port", "app", "-o", "out"} + more +
                    Arguments{"--", "-isystem", path("system")});
  }
};

TEST_F(Cache, ASecondPortFollowsAHeaderOutsideTheProject) {
  ASSERT_TRUE(ends(port(), 0));
  const std::string first = read("out/main.cu");
  ASSERT_TRUE(ends(port(), 0));
  EXPECT_EQ(read("out/main.cu"), first);
  write("system/limit.h", "typedef long long Wid_;\n");
  EXPECT_TRUE(ends(port(), 1, "[not-parsed]"));
}

TEST_F(Cache, ASecondPortFindsAHeaderThatWasMissing) {
  fs::rename(path("system"), path("away"));
  for (int run = 0; run < 2; ++run)
    EXPECT_TRUE(ends(port(), 1, "[missing-dependency]"));
  fs::rename(path("away"), path("system"));
  EXPECT_TRUE(ends(port(), 0));
}

TEST_F(Cache, ASecondVerifySaysTheSameAndAThirdFollowsAnEdit) {
  write("sum/step.h", "#define STEP 2\n");
  write("sum/main.cu", R"(#include "step.h"
#include <cstdio>
__global__ void add(int *p) {
  if (*p != 0)
    printf("not run\n");
  *p += STEP;
}
int main() {
  int *p;
  cudaMallocManaged(&p, 4);
  *p = 0;
  add<<<1, 1>>>(p);
  cudaDeviceSynchronize();
  std::printf("sum %d\n", *p);
}
)");
  write("sum/Makefile", "sum: main.o\n\tnvcc main.o -o sum\nmain.o: main.cu\n\tnvcc -c main.cu -o main.o\n");
  const auto verify = [&] { return hipshift({"verify", "sum", "--on", "cuda-emu,hip-emu"}); };
  const ProcessResult first = verify();
  ASSERT_TRUE(ends(first, 0, "not run:      main.cu:"));
  EXPECT_EQ(verify().out, first.out);
  write("sum/step.h", "#define STEP 3\n");
  EXPECT_TRUE(ends(verify(), 0, "sum 3"));
}

TEST_F(Cache, ASecondCheckFollowsAHeaderThatOnlyTheGpusSideReads) {
  ASSERT_TRUE(ends(port({"--check"}), 0, "2 of 2 units compile"));
  EXPECT_TRUE(ends(port({"--check"}), 0, "2 of 2 units compile"));
  write("system/on_device.h", "#error changed\n");
  EXPECT_TRUE(ends(port({"--check"}), 1, "1 of 2 units compiles"));
}

TEST_F(Cache, ACompilerRunsAgainOnlyIfWhatItReadHasChanged) {
  writeFile(path("cc"),
            "#!/bin/sh\ncd \"$(dirname \"$0\")\"\necho >>calls\necho said >&2\ncat in >\"$2\"\n"
            "echo \"out: $PWD/in\" >\"$5\"\n",
            fs::perms::owner_all);
  const auto compile = [&](const std::string &listing) {
    fs::remove(path("out"));
    EXPECT_EQ(cache::compileOnce({.arguments = {path("cc"), "-o", path("out")}}, listing).err, "said\n");
    return read("out") + std::to_string(read("calls").size());
  };
  write("in", "a");
  EXPECT_EQ(compile(""), "a1");
  write("in", "a");
  EXPECT_EQ(compile(""), "a1");
  EXPECT_EQ(compile("another file"), "a2");
  write("in", "bb");
  EXPECT_EQ(compile(""), "bb3");
}

TEST(CacheRules, PrerequisitesAreReadAsACompilerEscapesThem) {
  std::mt19937 random(5);
  for (int round = 0; round < 200; ++round) {
    Arguments files(random() % 5);
    std::string rule = "out.o:";
    for (std::string &file : files) {
      for (std::size_t length = 1 + random() % 6; length > 0; --length)
        file += std::string_view("a/. #$")[random() % 6];
      rule += (random() % 2 == 0 ? " " : " \\\n  ") +
              replaceAll(replaceAll(replaceAll(file, " ", "\\ "), "#", "\\#"), "$", "$$");
    }
    EXPECT_EQ(cache::prerequisitesIn(rule + "\nheader.h:\n"), files) << rule;
  }
}

} // namespace
} // namespace hipshift::test
