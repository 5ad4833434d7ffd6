#include "tools/hipshift/explain_command.h"

#include "lib/report/explain.h"
#include "lib/support/text.h"
#include "tools/hipshift/source_options.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hipshift::cli {

void ExplainCommand::describe(CLI::App &app) {
  app.add_option("NAME", name, "A CUDA name or header, or a finding's id")->required();
  app.add_option("--rules", ruleFiles, "Add or override rules with this file")->allow_extra_args(false);
}

Status ExplainCommand::execute() const {
  project::SourceOptions input;
  input.ruleFiles = ruleFiles;
  const rules::RuleSet rules = project::rulesFor(input);
  if (const std::string text = report::explain(name, rules); !text.empty()) {
    fmt::print("{}", text);
    return Status::Success;
  }
  const std::vector<std::string> near = report::namesNear(name, rules);
  throw badInput("'{}' is no finding's id, and no rule names it; a port leaves such a name as it is{}",
                 printable(name), near.empty() ? "" : "\nDid you mean " + join(near, ", ") + "?");
}

} // namespace hipshift::cli
