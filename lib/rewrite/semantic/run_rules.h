#pragma once

#include "lib/frontend/ast_rules.h"

namespace hipshift::rewrite::semantic {

/// Shows each of the project's statements and declarations, in every instance of a template, to each rule.
void runRules(clang::ASTContext &context, const std::vector<clang::Decl *> &declarations,
              frontend::FactRecorder &recorder);

} // namespace hipshift::rewrite::semantic
