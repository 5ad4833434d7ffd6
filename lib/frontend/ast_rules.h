#pragma once

#include <vector>

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace hipshift::frontend {

class FactRecorder;

/// What a worker runs on the project's own global declarations, once a unit is parsed.
using AstRules = void (*)(clang::ASTContext &, const std::vector<clang::Decl *> &, FactRecorder &);

} // namespace hipshift::frontend
