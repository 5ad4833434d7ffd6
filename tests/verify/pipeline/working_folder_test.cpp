#include "lib/support/text.h"
#include "tests/support/trees.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

namespace hipshift::test {
namespace {

class WorkingFolder : public Workspace {
protected:
  /// A program that computes 32 numbers in `h`, and then does this.
  void writeProgram(std::string_view ending) {
    write("app/main.cu", fmt::format(R"(#include <cstdio>
__global__ void fill(int *a) {{ a[threadIdx.x] = threadIdx.x; }}
bool put(const char *name, const char *mode, int value) {{
  FILE *file = fopen(name, mode);
  return file && fprintf(file, "%d\n", value) > 0 && fclose(file) == 0;
}}
int get(const char *name) {{
  int value = -1;
  if (FILE *file = fopen(name, "r")) fscanf(file, "%d", &value);
  return value;
}}
int main() {{
  int *d, h[32];
  cudaMalloc(&d, sizeof h);
  fill<<<1, 32>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  {}
}}
)",
                                     ending));
  }

  ProcessResult verify(const Arguments &more = {}) {
    return hipshift(Arguments{"verify", "app", "--on", "cuda-emu,hip-emu"} + more);
  }
};

TEST_F(WorkingFolder, WhatIsWrittenThroughALinkIsComparedAndTheUsersFileSurvives) {
  writeProgram(R"(return !put("results/out.txt", "w", h[31]);)");
  write("scratch/out.txt", "last week's results");
  fs::create_symlink(path("scratch"), path("app/results"));
  ASSERT_TRUE(ends(hipshift({"port", "app", "-o", "port"}), 0));
  write("port/main.cu", replaceAll(read("port/main.cu"), "h[31]", "h[30]"));
  EXPECT_TRUE(ends(verify({"--hip", "port"}), 1, "file results/out.txt"));
  EXPECT_EQ(read("scratch/out.txt"), "last week's results");
}

TEST_F(WorkingFolder, EveryKindOfLinkIsReadableAndNoneLetsAWriteEscape) {
  writeProgram(R"(return get("relative/in.txt") != 1 || get("file.txt") != 1 || get("inward/in.txt") != 2 ||
      get("annexed.txt") != 4 ||
      get("up/app/own/in.txt") != 2 || get("relative/deeper/in.txt") != 3 || !put("relative/in.txt", "w", 7) ||
      !put("relative/deeper/in.txt", "w", 7) || !put("inward/in.txt", "w", 7) || !put("dangling.txt", "w", 7) ||
      !put("up/app/own/new.txt", "w", 7) || !put("null", "w", 7);)");
  write("data/in.txt", "1");
  write("app/own/in.txt", "2");
  write("more/in.txt", "3");
  fs::create_symlink("../more", path("data/deeper"));
  fs::create_symlink("../data", path("app/relative"));
  fs::create_symlink("../data/in.txt", path("app/file.txt"));
  fs::create_symlink(path("app/own"), path("app/inward"));
  fs::create_symlink(path("data/none.txt"), path("app/dangling.txt"));
  fs::create_symlink("..", path("app/up"));
  write("app/.git/annex/object", "4");
  fs::create_symlink(".git/annex/object", path("app/annexed.txt"));
  fs::create_symlink("loop", path("app/loop"));
  fs::create_symlink("/dev/null", path("app/null"));
  const auto before = contentsOf(path());
  EXPECT_TRUE(ends(verify(), 0, "6 files"));
  EXPECT_EQ(contentsOf(path()), before);
}

TEST_F(WorkingFolder, ABuildDoesNotWriteThroughALinkEither) {
  writeProgram(R"(printf("%d\n", h[31]);)");
  write("app/Makefile", "bin/app: main.cu\n\tnvcc -o bin/app main.cu\n");
  write("installed/app", "the user's build");
  fs::create_symlink("../installed", path("app/bin"));
  EXPECT_TRUE(ends(verify(), 0));
  EXPECT_EQ(read("installed/app"), "the user's build");
}

TEST_F(WorkingFolder, AnEmptyFolderIsThereToWriteIn) {
  writeProgram(R"(return !put("out/result.txt", "w", h[31]);)");
  fs::create_directory(path("app/out"));
  EXPECT_TRUE(ends(verify(), 0, "1 file"));
}

TEST_F(WorkingFolder, EachRunFindsTheFolderAsTheFirstDid) {
  writeProgram(R"(printf("%d\n", get("count.txt"));
  return !put("results.log", "a", h[31]) || !put("count.txt", "w", get("count.txt") + 1) || remove("once.txt");)");
  write("app/count.txt", "4\n");
  write("app/once.txt", "");
  EXPECT_TRUE(ends(verify(), 0, "2 files"));

  ASSERT_TRUE(ends(hipshift({"run", "app", "--on", "cuda-emu", "--bundle", "bundle"}), 0));
  for (const char *record : {"first.json", "second.json"})
    ASSERT_TRUE(ends(run({path("bundle/run"), record}), 0, "4\n"));
  EXPECT_TRUE(ends(hipshift({"compare", "first.json", "second.json"}), 0, "2 files"));
}

TEST_F(WorkingFolder, TooMuchLinkedDataIsRefusedUntilTheUserKeepsTheLink) {
  writeProgram(R"(printf("%d\n", get("data/in.txt"));)");
  write("data/in.txt", "12345");
  write("data/huge", "");
  fs::resize_file(path("data/huge"), std::uintmax_t{5} << 30);
  fs::create_symlink("../data", path("app/data"));
  EXPECT_TRUE(ends(verify(), 2, "--keep-link data"));
  EXPECT_TRUE(ends(verify({"--keep-link", "data/"}), 0, "12345"));
  ASSERT_TRUE(
      ends(hipshift({"run", "app", "--on", "cuda-emu", "--bundle", "bundle", "--keep-link", "data"}), 0));
  EXPECT_TRUE(ends(run({path("bundle/run"), "r.json"}), 0, "12345"));
}

} // namespace
} // namespace hipshift::test
