#include "lib/support/text.h"
#include "tests/support/workspace.h"
#include "verify/run/runner/devices.h"

#include <cstdlib>

#include <fmt/format.h>

namespace hipshift::test {
namespace {

constexpr std::array variables = {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"};

/// A machine with three GPUs of different chips.
class AmdMachine : public Workspace {
protected:
  void SetUp() override {
    write("class/kfd/kfd/topology/nodes/0/properties", "simd_count 0\n");
    int node = 0;
    for (const int version : {110000, 90402, 90010}) {
      ++node;
      write(fmt::format("class/kfd/kfd/topology/nodes/{}/properties", node),
            fmt::format("simd_count 4\ngfx_target_version {}\ndrm_render_minor {}\nunique_id {}\n", version,
                        127 + node, 0xABC0 + node));
      write(fmt::format("dev/dri/renderD{}", 127 + node), "");
    }
    write("dev/kfd", "");
  }
  void TearDown() override { std::ranges::for_each(variables, ::unsetenv); }

  /// The chips, or else the problem, with the three variables set to those of these that are not null.
  std::string seenWith(std::array<const char *, 3> values = {}) {
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] != nullptr ? ::setenv(variables[index], values[index], 1) : ::unsetenv(variables[index]);
    const run::DeviceSurvey survey = run::surveyAmd(path(), path("dev"));
    std::vector<std::string> chips(survey.devices.size());
    std::ranges::transform(survey.devices, chips.begin(), &record::Device::architecture);
    return join(chips, " ") + survey.problem;
  }
};

TEST_F(AmdMachine, TheVariablesChooseAndOrderTheGpusAsRocmDoes) {
  EXPECT_EQ(seenWith(), "gfx1100 gfx942 gfx90a");
  EXPECT_EQ(seenWith({nullptr, "2,1", "0"}), "gfx90a gfx942");
  EXPECT_EQ(seenWith({nullptr, "", "1"}), "gfx942");
  EXPECT_EQ(seenWith({"2,1", "1", nullptr}), "gfx942");
  EXPECT_EQ(seenWith({"GPU-000000000000ABC3,0,7,1", nullptr, nullptr}), "gfx90a gfx1100");
  EXPECT_TRUE(has(seenWith({"", nullptr, nullptr}), "no AMD GPU is visible: ROCR_VISIBLE_DEVICES=''"));
  EXPECT_TRUE(has(seenWith({"1", "1", nullptr}), "no AMD GPU is visible: HIP_VISIBLE_DEVICES=1"));
}

TEST_F(AmdMachine, AGpuThatCannotBeOpenedIsNotOfferedAndTheCureIsNamed) {
  fs::remove(path("dev/dri/renderD128"));
  EXPECT_EQ(seenWith({nullptr, "0", nullptr}), "gfx942");
  fs::remove(path("dev/kfd"));
  EXPECT_TRUE(seenWith().starts_with("no AMD GPU can be used"));
  EXPECT_TRUE(has(seenWith(),
                  "dev/kfd cannot be opened (No such file or directory): start a container with --device"));
}

} // namespace
} // namespace hipshift::test
