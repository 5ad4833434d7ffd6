#include "tools/generate-rules/rule_file.h"

#include "lib/support/text.h"
#include "lib/toolchain/cuda.h"
#include "lib/toolchain/rocm.h"

#include <fmt/format.h>

namespace hipshift::generator {
namespace {

std::string formatRule(const rules::Rule &rule) {
  if (rule.isMapped() && rule.finding.empty() && rule.support.empty() && !rule.needs)
    return fmt::format("\"{}\"", rule.hip);
  std::vector<std::string> fields;
  for (const auto &[field, value] :
       {std::pair("hip", rule.hip), std::pair("support", rule.support), std::pair("advice", rule.advice),
        std::pair("finding", rule.finding), std::pair("needs", rule.needs ? rule.needs->text() : "")})
    if (!value.empty())
      fields.push_back(fmt::format("{} = \"{}\"", field, value));
  return fields.empty() ? "{}" : fmt::format("{{ {} }}", join(fields, ", "));
}

std::string formatTable(std::string_view title, const RuleFile::Table &table) {
  std::string text = table.empty() ? "" : fmt::format("\n[{}]\n", title);
  for (const auto &[key, rule] : table)
    text += fmt::format("{0}{1}{0} = {2}\n", key.find_first_of(".:/") == std::string::npos ? "" : "\"", key,
                        formatRule(rule));
  return text;
}

} // namespace

std::string RuleFile::format(std::string_view library) const {
  return fmt::format("# Made by hipshift-generate-rules from the headers of {} and {}.\n"
                     "# Corrections belong in rules/written/.\nformat = 1\nlibrary = \"{}\"\n",
                     toolchain::CudaToolkit::find().description(), toolchain::Rocm::find().description(),
                     library) +
         formatTable("names", names) + formatTable("calls", calls) + formatTable("members", members) +
         formatTable("reserved", reserved);
}

} // namespace hipshift::generator
