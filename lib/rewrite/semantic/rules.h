#pragma once

#include "lib/rewrite/semantic/match.h"

// A rule about meaning is one file here, one line below, and one folder of tests/data/golden/.
namespace hipshift::rewrite::semantic {

void argumentOrder(const clang::Stmt &statement, Match &match);
void borrowedHandle(const clang::Stmt &statement, Match &match);
void callbacks(const clang::Stmt &statement, Match &match);
void clampedCasts(const clang::Stmt &statement, Match &match);
void deviceErrors(const clang::Stmt &statement, Match &match);
void gridLimit(const clang::Stmt &statement, Match &match);
void hostMemory(const clang::Stmt &statement, Match &match);
void launches(const clang::Stmt &statement, Match &match);
void narrowConversions(const clang::Stmt &statement, Match &match);
void printedConstants(const clang::Stmt &statement, Match &match);
void radixSort(const clang::Stmt &statement, Match &match);
void sharedMemoryLimit(const clang::Stmt &statement, Match &match);
void signedBytes(const clang::Stmt &statement, Match &match);
void unreadErrors(const clang::Stmt &statement, Match &match);
void vectorLayout(const clang::Stmt &statement, Match &match);

void handleOverloads(const clang::Decl &declaration, Match &match);
void recordLayout(const clang::Decl &declaration, Match &match);

inline constexpr std::array statementRules = {
    argumentOrder, borrowedHandle,    callbacks,   clampedCasts,      deviceErrors,
    gridLimit,     hostMemory,        launches,    narrowConversions, printedConstants,
    radixSort,     sharedMemoryLimit, signedBytes, unreadErrors,      vectorLayout,
};
inline constexpr std::array declarationRules = {handleOverloads, recordLayout};

} // namespace hipshift::rewrite::semantic
