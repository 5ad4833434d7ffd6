#include "lib/support/text.h"
#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

class UndefinedSymbols : public Workspace {
protected:
  ProcessResult check() { return hipshift({"port", "in", "-o", "out", "--no-parse", "--check", "--force"}); }
};

TEST_F(UndefinedSymbols, AFunctionThatRocmDoesNotExportIsAnError) {
  write("in/a.cpp", "extern \"C\" int hipblasInvented(), hipDeviceReset();\n"
                    "int use() { return hipDeviceReset() +\n  hipblasInvented(); }\n");
  const ProcessResult result = check();
  EXPECT_TRUE(ends(result, 1, "'hipblasInvented' is not in libhipblas of ROCm"));
  EXPECT_FALSE(contains(result.err, "'hipDeviceReset'"));
}

TEST_F(UndefinedSymbols, ADefinitionThatNoLongerFitsItsCallIsAnError) {
  write("in/Makefile", "app: a.cpp b.cu\n\tnvcc $^\n");
  write("in/a.cpp", "namespace grid { void fill(float *); }\nint main() { grid::fill(nullptr); }\n");
  write("in/b.cu", "namespace grid {\nvoid fill(double *) {}\n}\n");
  EXPECT_TRUE(ends(check(), 1, "'grid::fill(float*)' is undefined: the function of that name in b.cu"));
  write("in/b.cu", "namespace grid {\nvoid fill(float *) {}\n}\n");
  EXPECT_TRUE(ends(check(), 0));
}

TEST_F(UndefinedSymbols, AKernelThatNothingDefinesIsAnErrorUnlessABuildMayAddIt) {
  write("in/a.cu",
        "template <int N> __global__ void fill(int *);\nint main() { fill<2><<<1, 1>>>(nullptr); }\n");
  EXPECT_TRUE(ends(check(), 1, "fill<2>(int*)' is declared, and no unit defines it [undefined-symbol]"));
  write("in/Makefile", "app: a.cu\n\tnvcc a.cu -lkernels\n");
  EXPECT_TRUE(ends(check(), 0, "[not-defined-here]"));
}

TEST_F(UndefinedSymbols, OtherLibrariesFunctionsAreLeftToTheBuild) {
  write("system/third.h", "extern \"C\" double third_time();\nnamespace third { int create(); }\n");
  write("in/a.cpp", "#include <third.h>\nusing namespace third;\nextern \"C\" int puts(const char *);\n"
                    "double start = third_time();\nint create(int);\n"
                    "int main() { puts(\"\"); return 2 * third_time() + third::create(); }\n");
  const ProcessResult result =
      hipshift({"port", "in", "-o", "out", "--no-parse", "--check", "--", "-isystem", path("system")});
  EXPECT_TRUE(ends(result, 0));
  EXPECT_FALSE(contains(result.err, "defined")) << result.err;
}

} // namespace
} // namespace hipshift::test
