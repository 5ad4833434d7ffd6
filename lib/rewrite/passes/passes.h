#pragma once

#include "lib/rewrite/file_rewrite.h"

#include <array>

// One pass is one file in passes/, one line in the list below, and one folder of tests/data/golden/.
namespace hipshift::rewrite::passes {

void astChanges(FileRewrite &rewrite);
void remedies(FileRewrite &rewrite);
void unchecked(FileRewrite &rewrite);
void traits(FileRewrite &rewrite);
void floatAtomics(FileRewrite &rewrite);
void levels(FileRewrite &rewrite);
void ownSwitch(FileRewrite &rewrite);
void impliedHeaders(FileRewrite &rewrite);
void rocmVersions(FileRewrite &rewrite);
void launchBrackets(FileRewrite &rewrite);
void launchAttributes(FileRewrite &rewrite);
void registerKeyword(FileRewrite &rewrite);
void reservedNames(FileRewrite &rewrite);
void distinctHandles(FileRewrite &rewrite);
void fftwPlans(FileRewrite &rewrite);
void mergedTypes(FileRewrite &rewrite);
void sharedConstructors(FileRewrite &rewrite);
void vectorOperators(FileRewrite &rewrite);
void ownOverloads(FileRewrite &rewrite);
void libraryNamespaces(FileRewrite &rewrite);
void libcudacxx(FileRewrite &rewrite);
void deviceLaunches(FileRewrite &rewrite);
void lastError(FileRewrite &rewrite);
void minMax(FileRewrite &rewrite);
void missingOverloads(FileRewrite &rewrite);
void nvidiaLibraries(FileRewrite &rewrite);
void l2Limit(FileRewrite &rewrite);
void textures(FileRewrite &rewrite);
void pytorch(FileRewrite &rewrite);

void strictDiagnostics(FileRewrite &rewrite);
void excludedHeaders(FileRewrite &rewrite);
void includes(FileRewrite &rewrite);
void hipAwareConditions(FileRewrite &rewrite);
void executionSpaces(FileRewrite &rewrite);
void deviceQueries(FileRewrite &rewrite);
void pinnedMemory(FileRewrite &rewrite);
void symbolArguments(FileRewrite &rewrite);
void calls(FileRewrite &rewrite);
void absentStatuses(FileRewrite &rewrite);
void pastedNames(FileRewrite &rewrite);
void inlineAssembly(FileRewrite &rewrite);
void names(FileRewrite &rewrite);

/// Bounds the kernels of these names to so many threads, unless the project may launch or bound them
/// otherwise.
void launchBounds(FileRewrite &rewrite, const std::map<std::string, unsigned> &bounds);

/// Runs last, when the other passes have been through all files.
void addedIncludes(FileRewrite &rewrite);

/// These keep CUDA's meaning, so a file that is HIP already is spared them. They run first.
inline constexpr std::array forCudaOnly = {
    remedies,        astChanges,       unchecked,         traits,        levels,         rocmVersions,
    launchBrackets,  launchAttributes, registerKeyword,   reservedNames, mergedTypes,    sharedConstructors,
    vectorOperators, ownOverloads,     libraryNamespaces, lastError,     minMax,         missingOverloads,
    nvidiaLibraries, l2Limit,          textures,          ownSwitch,     impliedHeaders, distinctHandles,
    fftwPlans,       libcudacxx,       deviceLaunches,    pytorch,       floatAtomics,
};

/// In running order: `names` takes the tokens that no other pass claimed.
inline constexpr std::array forAllFiles = {
    strictDiagnostics,
    excludedHeaders,
    includes,
    hipAwareConditions,
    executionSpaces,
    deviceQueries,
    pinnedMemory,
    symbolArguments,
    calls,
    absentStatuses,
    pastedNames,
    inlineAssembly,
    names,
};

} // namespace hipshift::rewrite::passes
