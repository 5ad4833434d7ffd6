#pragma once

#include "lib/rewrite/file_rewrite.h"

#include <array>

// One pass is one file in passes/, one line in the list below, and one folder of tests/data/golden/.
namespace hipshift::passes {

void includes(FileRewrite &rewrite);
void hipAwareConditions(FileRewrite &rewrite);
void pinnedMemory(FileRewrite &rewrite);
void symbolArguments(FileRewrite &rewrite);
void calls(FileRewrite &rewrite);
void pastedNames(FileRewrite &rewrite);
void inlineAssembly(FileRewrite &rewrite);
void names(FileRewrite &rewrite);
void addedIncludes(FileRewrite &rewrite);

/// In running order: `names` takes the tokens that no other pass claimed, and `addedIncludes` serves them
/// all.
inline constexpr std::array all = {
    includes,    hipAwareConditions, pinnedMemory, symbolArguments, calls,
    pastedNames, inlineAssembly,     names,        addedIncludes,
};

} // namespace hipshift::passes
