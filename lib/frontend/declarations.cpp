#include "lib/frontend/declarations.h"

#include "lib/frontend/frontend.h"
#include "lib/support/error.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Lex/Preprocessor.h>

namespace hipshift::frontend {
namespace {

class Lister {
public:
  Lister(clang::ASTContext &context, const std::set<std::string> &namespaces, Declarations &found)
      : context_(context), namespaces_(namespaces), found_(found) {}

  /// `qualifier` is empty or ends in "::".
  void listScope(const clang::DeclContext *scope, const std::string &qualifier = {}) {
    for (const clang::Decl *declaration : scope->decls()) {
      const auto *space = llvm::dyn_cast<clang::NamespaceDecl>(declaration);
      const auto *named = llvm::dyn_cast<clang::NamedDecl>(declaration);
      if (const auto *shadow = llvm::dyn_cast<clang::UsingShadowDecl>(declaration))
        named = shadow->getTargetDecl();
      const bool isTransparent =
          space != nullptr && (space->isAnonymousNamespace() || (space->isInline() && !qualifier.empty()));
      if (isTransparent || llvm::isa<clang::LinkageSpecDecl, clang::EnumDecl>(declaration))
        listScope(llvm::cast<clang::DeclContext>(declaration), qualifier);
      if (isTransparent || named == nullptr || named->getIdentifier() == nullptr || named->isImplicit())
        continue;
      const std::string name = qualifier + named->getName().str();
      list(named, name);
      if (space != nullptr && namespaces_.contains(name))
        listScope(space, name + "::");
      if (const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(named);
          record != nullptr && !qualifier.empty() &&
          !llvm::isa<clang::ClassTemplateSpecializationDecl>(record))
        listStaticFunctions(record, name + "::");
    }
  }

  void listMacros(const clang::Preprocessor &preprocessor) {
    for (const auto &[name, state] : preprocessor.macros()) {
      const clang::MacroInfo *macro = preprocessor.getMacroInfo(name);
      if (macro == nullptr)
        continue;
      Declaration &entry = add(name->getName(), DeclarationKind::Macro, macro->getDefinitionLoc());
      entry.isIncludeGuard = macro->isUsedForHeaderGuard();
      // Versioned functions are macros such as `#define cuMemcpyHtoD __CUDA_API_PTDS(cuMemcpyHtoD_v2)`.
      for (const clang::Token &token : macro->tokens())
        if (macro->isObjectLike() && token.isAnyIdentifier() &&
            (macro->getNumTokens() == 1 || token.getIdentifierInfo()->getName().starts_with(name->getName())))
          entry.aliasOf = token.getIdentifierInfo()->getName();
    }
  }

private:
  Declaration &add(llvm::StringRef name, DeclarationKind kind, clang::SourceLocation location) {
    const auto [entry, isNew] = found_.try_emplace(name.str());
    if (isNew) {
      const clang::SourceManager &sources = context_.getSourceManager();
      entry->second.kind = kind;
      entry->second.order = found_.size() - 1;
      entry->second.header =
          fs::path(sources.getFilename(sources.getExpansionLoc(location)).str()).lexically_normal();
    }
    return entry->second;
  }

  void listStaticFunctions(const clang::CXXRecordDecl *record, const std::string &qualifier) {
    for (const clang::Decl *member : record->decls())
      if (const auto *method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(member->getAsFunction());
          method != nullptr && method->isStatic() && method->getIdentifier() != nullptr &&
          member->getAccess() == clang::AS_public)
        list(llvm::cast<clang::NamedDecl>(member), qualifier + method->getName().str());
  }

  void list(const clang::NamedDecl *named, const std::string &name) {
    const auto entry = [&](DeclarationKind kind) -> Declaration & {
      return add(name, kind, named->getLocation());
    };
    if (const clang::FunctionDecl *function = named->getAsFunction()) {
      const bool isFirst = !found_.contains(name);
      Declaration &overloads = entry(DeclarationKind::Function);
      overloads.isDeviceOnly = (isFirst || overloads.isDeviceOnly) &&
                               function->hasAttr<clang::CUDADeviceAttr>() &&
                               !function->hasAttr<clang::CUDAHostAttr>();
      overloads.isImported |= function->isExternC() && !function->isDefined();
      if (function == named)
        overloads.signatures.push_back(signatureOf(function));
      else
        overloads.hasTemplate = true;
    } else if (const auto *alias = llvm::dyn_cast<clang::TypedefNameDecl>(named)) {
      Declaration &type = entry(DeclarationKind::Type);
      type.fields = fieldsOf(alias->getUnderlyingType()->getAsRecordDecl());
      type.enumerators = enumeratorsOf(alias->getUnderlyingType()->getAsTagDecl());
      if (const auto *inner = alias->getUnderlyingType()->getAs<clang::TypedefType>())
        type.definedAs = inner->getDecl()->getName();
      if (const clang::TagDecl *tag = pointeeOrSelf(alias->getUnderlyingType())->getAsTagDecl())
        type.aliasOf = tag->getName();
    } else if (llvm::isa<clang::TagDecl, clang::ClassTemplateDecl, clang::TypeAliasTemplateDecl>(named)) {
      entry(DeclarationKind::Type).enumerators = enumeratorsOf(named);
      entry(DeclarationKind::Type).fields = fieldsOf(llvm::dyn_cast<clang::RecordDecl>(named));
    } else if (llvm::isa<clang::EnumConstantDecl>(named)) {
      entry(DeclarationKind::Constant);
    } else if (llvm::isa<clang::VarDecl, clang::VarTemplateDecl>(named)) {
      entry(DeclarationKind::Variable);
    }
  }

  static clang::QualType pointeeOrSelf(clang::QualType type) {
    return type->isPointerType() ? type->getPointeeType() : type;
  }

  static std::vector<std::string> fieldsOf(const clang::RecordDecl *record) {
    std::vector<std::string> names;
    if (record == nullptr || record->getDefinition() == nullptr)
      return names;
    for (const clang::Decl *member : record->getDefinition()->decls())
      if (const auto *field = llvm::dyn_cast<clang::ValueDecl>(member);
          llvm::isa<clang::FieldDecl, clang::IndirectFieldDecl>(member) && field->getIdentifier() != nullptr)
        names.push_back(field->getName().str());
    return names;
  }

  static std::map<std::string, std::int64_t> enumeratorsOf(const clang::Decl *declaration) {
    std::map<std::string, std::int64_t> values;
    if (const auto *enumeration = llvm::dyn_cast_or_null<clang::EnumDecl>(declaration))
      for (const clang::EnumConstantDecl *enumerator : enumeration->enumerators())
        values[enumerator->getName().str()] = enumerator->getInitVal().getExtValue();
    return values;
  }

  [[nodiscard]] Signature signatureOf(const clang::FunctionDecl *function) const {
    Signature signature = {describe(function->getReturnType())};
    for (const clang::ParmVarDecl *parameter : function->parameters())
      signature.push_back(describe(parameter->getType()));
    return signature;
  }

  [[nodiscard]] ParameterType describe(clang::QualType type) const {
    ParameterType described = {.written = type.getUnqualifiedType().getAsString(context_.getPrintingPolicy()),
                               .spellings = spellingsOf(type),
                               .isEnum = type->isEnumeralType()};
    for (unsigned bit = 1; type->isPointerType(); bit <<= 1U) {
      type = type->getPointeeType();
      described.constLevels |= type.isConstQualified() ? bit : 0;
    }
    return described;
  }

  /// For `CUdeviceptr *`: "CUdeviceptr*", "CUdeviceptr_v2*", "unsigned long long*".
  [[nodiscard]] std::vector<std::string> spellingsOf(clang::QualType type) const {
    std::vector<std::string> spellings;
    std::string stars;
    while (true) {
      if (const auto *alias = type->getAs<clang::TypedefType>()) {
        spellings.push_back(alias->getDecl()->getName().str() + stars);
        type = alias->desugar();
      } else if (type->isPointerType() || type->isReferenceType()) {
        stars += '*';
        type = type->getPointeeType();
      } else {
        break;
      }
    }
    if (const clang::TagDecl *tag = type->getAsTagDecl())
      spellings.push_back(tag->getName().str() + stars);
    // Flags are an enum on one side and an integer on the other in many functions.
    if (type->isIntegralOrEnumerationType() && (stars.empty() || !type->isEnumeralType()))
      spellings.push_back(stars.empty() ? "integer"
                                        : "int" + std::to_string(context_.getTypeSize(type)) + stars);
    else if (type->isFunctionType())
      spellings.push_back("function" + stars);
    else if (type->isBuiltinType())
      spellings.push_back(type.getCanonicalType().getUnqualifiedType().getAsString() + stars);
    return spellings;
  }

  clang::ASTContext &context_;
  const std::set<std::string> &namespaces_;
  Declarations &found_;
};

} // namespace

Declarations listDeclarations(const Arguments &command, const std::vector<std::string> &headers,
                              const std::set<std::string> &namespaces) {
  const TemporaryFolder folder;
  std::string includes;
  for (const std::string &header : headers)
    includes.append("#include <").append(header).append(">\n");
  writeFile(folder.path() / "headers.cu", includes);

  Declarations found;
  FrontendJob job{.command = command + Arguments{"-std=c++17", folder.path() / "headers.cu"}};
  job.afterParsing = [&](clang::ASTContext &context, clang::Preprocessor &preprocessor) {
    Lister lister(context, namespaces, found);
    lister.listScope(context.getTranslationUnitDecl());
    lister.listMacros(preprocessor);
  };
  if (const std::vector<Diagnostic> errors = runFrontend(job); !errors.empty())
    throw inconclusive("{}:{}: {}", errors.front().file, errors.front().position.line,
                       errors.front().message);
  return found;
}

} // namespace hipshift::frontend
