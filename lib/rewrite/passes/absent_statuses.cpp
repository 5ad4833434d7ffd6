// A status that the AMD library never returns has no name there, and its label in a switch is never taken.
//   case CUBLAS_STATUS_LICENSE_ERROR:  ->  /* case CUBLAS_STATUS_LICENSE_ERROR: */
//   status == CUFFT_LICENSE_ERROR      ->  status == -1 /* CUFFT_LICENSE_ERROR */

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

bool isStatus(std::string_view name) {
  return contains(name, "_STATUS_") || contains(name, "_ERROR") || name.starts_with("cudaError") ||
         (name.starts_with("CUFFT_") && !contains(name, "_XT_") && !contains(name, "_CB_")) ||
         name == "ncclRemoteError";
}

} // namespace

void absentStatuses(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (const auto &[index, name] : std::map(rewrite.vendorNames())) {
    if (!name.contested && !name.rule->isMapped() && contains(name.rule->advice, "never returns it") &&
        isOneOf(tokens[index - 1].text, {"==", "!="}))
      rewrite.replace(index, "-1 /* " + std::string(tokens[index].text) + " */");
    if (name.rule->isMapped() || name.contested || tokens[index - 1] != "case" || tokens[index + 1] != ":" ||
        !isStatus(tokens[index].text))
      continue;
    // An earlier label may need a statement after it.
    rewrite.replace({index - 1, index + 2}, "/* case " + std::string(tokens[index].text) + ": */" +
                                                (tokens[index + 2] == "}" ? ";" : ""));
  }
}

} // namespace hipshift::rewrite::passes
