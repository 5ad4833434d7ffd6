// A project that chooses between HIP and CUDA with a macro of its own gets that macro, and both sides stay.
//   #ifdef USE_HIP ... #else ... #endif  ->  #define USE_HIP 1

#include "lib/rewrite/own_switch.h"
#include "lib/rewrite/passes/passes.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void ownSwitch(FileRewrite &rewrite) {
  const auto &own = rewrite.view.survey<OwnSwitch>();
  const source::TokenizedText &tokens = rewrite.tokens;
  if (own.file == &rewrite.file)
    rewrite.report(
        "own-switch", own.token,
        own.setsWarpWidth
            ? fmt::format("{} stays off, and its CUDA side is ported: its HIP side has its own idea "
                          "of a warp",
                          own.macro)
            : fmt::format("{} is turned on. Its HIP side is the project's own, and is not checked for "
                          "CUDA's meaning",
                          own.macro));
  // PyTorch's build defines the macro whatever the port decides.
  for (source::TokenIndex index = 0;
       rewrite.project.usesPyTorch && own.setsWarpWidth && index < tokens.size(); ++index)
    if (tokens[index] == own.macro && tokens[index].directive >= 0 &&
        !source::isMacroBeingDefined(tokens, index))
      rewrite.replace(index, fmt::format("HIPSHIFT_NEVER_{}", own.macro));
  bool isTested = false;
  for (const source::Directive &directive : tokens.directives()) {
    if (own.turnedOn().empty() || !source::mentions(tokens, directive.operands(), {own.macro}))
      continue;
    if (directive.name == "define" && !isTested && tokens[directive.tokens.first].branch <= 0)
      return;
    isTested = isTested || directive.opens >= 0;
  }
  if (isTested)
    rewrite.directives.insert(fmt::format("#define {} 1", own.macro));
}

} // namespace hipshift::rewrite::passes
