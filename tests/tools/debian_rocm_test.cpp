#include "tests/support/workspace.h"

namespace hipshift::test {
namespace {

class DebianRocm : public Workspace {
protected:
  /// The packages that the set-up would fetch from an archive with these lines, in the form of its own list.
  std::string chosenFrom(std::string_view archive, const std::string &version = "") {
    write("apt/packages", archive);
    environment["HIPSHIFT_CACHE"] = path();
    return run({"bash", "-c",
                R"sh(source "$0"; choose_rocm_packages "$(newest_rocm_series "$1")" | cut -d ' ' -f 2 | xargs)sh",
                repository() / "tools/toolchains.sh", version})
        .out;
  }
};

constexpr std::string_view archive =
    "libamdhip64-dev 6.4.3-5 sid 1 rocm libamdhip64-6\n"
    "libamdhip64-6 6.4.3-5 sid 1 rocm libc6\n"
    "rocm-device-libs-21 7.0.2-3 sid 1 rocm\n"
    "libamdhip64-dev 7.2.4-1~exp2 experimental 1 rocm libamdhip64-7 libhsa-dev\n"
    "libamdhip64-7 7.2.4-1~exp2 experimental 1 rocm libc6 librocblas5\n"
    "librocblas5 7.2.4-1 experimental 318474000 rocm\n"
    "rocm-device-libs-22 7.2.4-1 experimental 1 rocm\n"
    "libc6 2.44-1 experimental 1 other\n"
    "libc6 2.43-7 sid 1 other\n";

TEST_F(DebianRocm, TheNewestIsChosenWithItsOwnRuntimeAndWithoutKernelLibraries) {
  EXPECT_EQ(
      chosenFrom(archive),
      "rocm-device-libs-22=7.2.4-1 libamdhip64-dev=7.2.4-1~exp2 libamdhip64-7=7.2.4-1~exp2 libc6=2.43-7\n");
  EXPECT_EQ(chosenFrom(archive, "6.4"),
            "rocm-device-libs-21=7.0.2-3 libamdhip64-dev=6.4.3-5 libamdhip64-6=6.4.3-5 libc6=2.43-7\n");
}

TEST_F(DebianRocm, SuitesAndPackageNamesMayChange) {
  EXPECT_EQ(chosenFrom("libamdhip64-dev 7.2.4-2 sid 1 rocm libamdhip64-7\n"
                       "libamdhip64-7 7.2.4-2 sid 1 rocm\n"
                       "rocm-device-libs-22 7.2.4-2 sid 1 rocm\n"
                       "libamdhip64-dev 10.1.0-1 experimental 1 rocm libamdhip64-10\n"
                       "libamdhip64-10 10.1.0-1 experimental 1 rocm\n"
                       "rocm-device-libs-23 10.1.0-1 experimental 1 rocm\n"),
            "rocm-device-libs-22=7.2.4-2 libamdhip64-dev=10.1.0-1 libamdhip64-10=10.1.0-1\n");
}

} // namespace
} // namespace hipshift::test
