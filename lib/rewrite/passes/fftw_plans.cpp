// cuFFTW and hipFFTW have FFTW's names, so nothing is renamed. hipFFTW has only the basic interface.

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {

void fftwPlans(FileRewrite &rewrite) {
  const auto includesCufftw = [](const project::SourceFile &source) {
    return std::ranges::count(source.includes, "cufftw.h", &project::Include::spelling) > 0;
  };
  for (source::TokenIndex index = 0; index < rewrite.tokens.size(); ++index)
    if (const std::string_view word = rewrite.tokens[index].text;
        word.starts_with("fftw") &&
        (contains(word, "_plan_many") || contains(word, "_plan_guru") || contains(word, "_wisdom")) &&
        std::ranges::any_of(rewrite.project.sources, includesCufftw))
      rewrite.report(
          "unmapped-name", index, fmt::format("hipFFTW lacks '{}'", word),
          "Make a basic plan and run it on each array with fftw_execute_dft, or use hipfftPlanMany.");
}

} // namespace hipshift::rewrite::passes
