#include "lib/frontend/declared_types.h"

#include "lib/cache/cached_result.h"
#include "lib/frontend/frontend.h"
#include "lib/frontend/header_cache.h"
#include "lib/project/units.h"
#include "lib/support/isolation.h"
#include "lib/support/text.h"
#include "lib/types/signatures.h"
#include "lib/types/source_types_json.h"
#include "lib/types/spelled_types.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>

#include "lib/support/paths.h"
#include <set>

namespace hipshift::frontend {
namespace {

using types::Layout;
using types::Scalar;
using types::SourceTypes;

using namespace clang;

/// A structure with more is compared as if its type were not known.
constexpr std::size_t mostMembers = 256;

/// A scalar, or an array of them, somewhere in a type.
struct Leaf {
  types::Member member;
  QualType type;
};

class Flattener {
public:
  explicit Flattener(const ASTContext &context) : context_(context), spelling_(context.getPrintingPolicy()) {
    spelling_.AnonymousTagLocations = false;
  }

  /// Nothing for a type that is incomplete, too large, or has a bit-field or a scalar of another kind.
  std::optional<std::vector<Leaf>> leavesOf(QualType type) {
    leaves_.clear();
    return !type->isIncompleteType() && !type->isFunctionType() && add(type, "", 0, 1)
               ? std::optional(leaves_)
               : std::nullopt;
  }

  /// A buffer of arrays is a buffer of their elements.
  Layout layoutOf(QualType type) {
    type = context_.getBaseElementType(type).getCanonicalType().getUnqualifiedType();
    const std::optional<std::vector<Leaf>> leaves = leavesOf(type);
    if (!leaves || leaves->empty())
      return {};
    if (const std::optional<Scalar> scalar = scalarOf(type))
      return Layout::of(*scalar);
    Layout layout{type.getAsString(spelling_), bytesOf(type)};
    for (const Leaf &leaf : *leaves)
      layout.members.push_back(leaf.member);
    return layout;
  }

private:
  [[nodiscard]] std::uint64_t bytesOf(QualType type) const {
    return context_.getTypeSizeInChars(type).getQuantity();
  }

  [[nodiscard]] std::optional<Scalar> scalarOf(QualType type) const {
    if (type->isPointerType() || type->isReferenceType())
      return Scalar::Pointer;
    if (type->isIntegralOrEnumerationType())
      return types::scalarNamed(
          fmt::format("{}int{}", type->isSignedIntegerOrEnumerationType() ? "" : "u", bytesOf(type) * 8));
    const Layout spelled =
        types::layoutBehind(type.getCanonicalType().getUnqualifiedType().getAsString(spelling_) + "*");
    return spelled.bytes == bytesOf(type) && !spelled.members.empty()
               ? std::optional(spelled.members.front().scalar)
               : std::nullopt;
  }

  bool add(QualType type, const std::string &name, std::uint64_t offset, std::uint64_t count) {
    if (count == 0 || type->isIncompleteArrayType())
      return true;
    if (const std::optional<Scalar> scalar = scalarOf(type)) {
      leaves_.push_back({{name, *scalar, offset, count}, type});
      return leaves_.size() <= mostMembers;
    }
    if (count > 1) {
      for (std::uint64_t index = 0; index < count; ++index)
        if (index > mostMembers ||
            !add(type, fmt::format("{}[{}]", name, index), offset + index * bytesOf(type), 1))
          return false;
      return true;
    }
    if (const ConstantArrayType *array = context_.getAsConstantArrayType(type))
      return add(context_.getBaseElementType(type), name, offset,
                 context_.getConstantArrayElementCount(array));
    if (const auto *vector = type->getAs<VectorType>())
      return add(vector->getElementType(), name, offset, vector->getNumElements());
    if (const auto *complex = type->getAs<ComplexType>())
      return add(complex->getElementType(), name, offset, 2);
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    return record != nullptr && record->hasDefinition() && !record->isInvalidDecl() &&
           addRecord(*record->getDefinition(), name, offset);
  }

  bool addRecord(const CXXRecordDecl &record, const std::string &name, std::uint64_t offset) {
    const ASTRecordLayout &layout = context_.getASTRecordLayout(&record);
    for (const CXXBaseSpecifier &base : record.bases())
      if (base.isVirtual() ||
          !add(base.getType(), name,
               offset + layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl()).getQuantity(), 1))
        return false;
    std::vector<const FieldDecl *> fields(record.field_begin(), record.field_end());
    // Which of a union's members is in use cannot be known. The last of the largest names a vector's parts.
    if (record.isUnion() && !fields.empty())
      fields.assign(1, *std::max_element(fields.rbegin(), fields.rend(),
                                         [&](const FieldDecl *first, const FieldDecl *second) {
                                           return bytesOf(first->getType()) < bytesOf(second->getType());
                                         }));
    return std::ranges::all_of(fields, [&](const FieldDecl *field) {
      return !field->isBitField() &&
             add(field->getType(), field->getName().empty() ? name : name + "." + field->getNameAsString(),
                 offset + layout.getFieldOffset(field->getFieldIndex()) / 8, 1);
    });
  }

  const ASTContext &context_;
  PrintingPolicy spelling_;
  std::vector<Leaf> leaves_;
};

const ValueDecl *variableIn(const Expr *expression) {
  const auto *reference = dyn_cast<DeclRefExpr>(expression->IgnoreParenCasts());
  return reference != nullptr ? reference->getDecl() : nullptr;
}

bool isClockType(QualType type) {
  const auto *alias = type->getAs<TypedefType>();
  return alias != nullptr && alias->getDecl()->getName() == "clock_t";
}

bool callsOneOf(const CallExpr &call, std::initializer_list<std::string_view> names) {
  return call.getDirectCallee() != nullptr && isOneOf(call.getDirectCallee()->getNameAsString(), names);
}

bool readsClock(const CallExpr &call) { return callsOneOf(call, {"clock", "clock64", "wall_clock64"}); }

/// What the body of a device function does with its pointers, and whether it prints or reads the clock.
class DeviceBody : public DynamicRecursiveASTVisitor {
public:
  explicit DeviceBody(const FunctionDecl &function) { TraverseStmt(function.getBody()); }

  /// Whether it stores readings of the clock, or their differences, through the pointer.
  [[nodiscard]] bool storesClock(const ValueDecl *pointer) const { return clocks_.contains(pointer); }

  /// What a pointer to void is taken to point to, if that is always the same.
  [[nodiscard]] QualType pointeeOf(const ValueDecl *pointer) const {
    const auto found = casts_.find(pointer);
    return found != casts_.end() && found->second.size() == 1 ? QualType(*found->second.begin(), 0)
                                                              : QualType();
  }

  bool VisitExplicitCastExpr(ExplicitCastExpr *cast) override {
    // Bytes are also how an offset is added.
    if (const QualType pointee = cast->getType()->getPointeeType();
        !pointee.isNull() && !pointee->isCharType())
      casts_[variableIn(cast)].insert(pointee.getCanonicalType().getTypePtr());
    return true;
  }

  bool VisitCallExpr(CallExpr *call) override {
    prints = prints || callsOneOf(*call, {"printf"});
    usesClock = usesClock || readsClock(*call);
    return true;
  }

  bool VisitVarDecl(VarDecl *variable) override {
    if (variable->hasInit() && isReading(variable->getInit()))
      readings_.insert(variable);
    return true;
  }

  bool VisitBinaryOperator(BinaryOperator *operation) override {
    if (!operation->isAssignmentOp())
      return true;
    if (!isReading(operation->getRHS()))
      return true;
    const Expr *target = operation->getLHS()->IgnoreParenCasts();
    if (variableIn(target) != nullptr)
      readings_.insert(variableIn(target));
    while (const auto *member = dyn_cast<MemberExpr>(target))
      target = member->getBase()->IgnoreParenCasts();
    if (const auto *element = dyn_cast<ArraySubscriptExpr>(target))
      target = element->getBase();
    else if (const auto *pointee = dyn_cast<UnaryOperator>(target))
      target = pointee->getSubExpr();
    clocks_.insert(variableIn(target));
    return true;
  }

  bool prints = false;
  bool usesClock = false;

private:
  [[nodiscard]] bool isReading(const Expr *expression) const {
    expression = expression->IgnoreParenCasts();
    if (const auto *call = dyn_cast<CallExpr>(expression))
      return readsClock(*call);
    if (const auto *operation = dyn_cast<BinaryOperator>(expression))
      return (operation->getOpcode() == BO_Sub || operation->getOpcode() == BO_Div) &&
             isReading(operation->getLHS());
    return readings_.contains(variableIn(expression));
  }

  std::set<const ValueDecl *> readings_;
  std::set<const ValueDecl *> clocks_;
  std::map<const ValueDecl *, std::set<const Type *>> casts_;
};

class Collector : public DynamicRecursiveASTVisitor {
public:
  /// Clang drops CUDA's `__managed__`, so in a unit that has the word any variable may be one.
  Collector(ASTContext &context, const fs::path &root, SourceTypes &types, bool hasManaged)
      : context_(context), root_(root), types_(types), hasManaged_(hasManaged),
        mangler_(context.createMangleContext()), flattener_(context) {
    ShouldVisitTemplateInstantiations = true;
  }

  void collect() {
    for (Decl *declaration : context_.getTranslationUnitDecl()->noload_decls())
      if (!context_.getSourceManager().isInSystemHeader(declaration->getLocation()))
        TraverseDecl(declaration);
    for (const FunctionDecl *kernel : kernels_)
      types_.kernels[nameOf(GlobalDecl(kernel, KernelReferenceKind::Kernel))] = pointersOf(*kernel);
  }

  bool VisitFunctionDecl(FunctionDecl *function) override {
    if (function->hasAttr<CUDAGlobalAttr>() && function->doesThisDeclarationHaveABody() &&
        !function->isTemplated() && !function->isInvalidDecl())
      kernels_.push_back(function);
    if (function->doesThisDeclarationHaveABody() && !function->isImplicit() &&
        (function->hasAttr<CUDAGlobalAttr>() || function->hasAttr<CUDADeviceAttr>()))
      addDeviceFunction(*function);
    return true;
  }

  bool VisitVarDecl(VarDecl *variable) override {
    if ((variable->hasAttr<CUDADeviceAttr>() || variable->hasAttr<CUDAConstantAttr>() || hasManaged_) &&
        variable->isFileVarDecl() && !variable->isTemplated() && !variable->isInvalidDecl())
      types_.variables[nameOf(variable)] = flattener_.layoutOf(variable->getType());
    return true;
  }

  bool VisitCXXConstructExpr(CXXConstructExpr *construction) override {
    const auto *vector =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(construction->getType()->getAsCXXRecordDecl());
    if (vector != nullptr && vector->getName() == "device_vector" &&
        vector->getTemplateArgs()[0].getKind() == TemplateArgument::Type)
      if (Layout element = flattener_.layoutOf(vector->getTemplateArgs()[0].getAsType()); element.bytes > 0)
        types_.merge({.vectorElements = {std::move(element)}});
    return true;
  }

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr *launch) override {
    const FunctionDecl *kernel = launch->getDirectCallee();
    for (unsigned index = 0; kernel != nullptr && index < launch->getNumArgs(); ++index) {
      const ValueDecl *variable = variableIn(launch->getArg(index));
      passed_[{kernel->getCanonicalDecl(), index}].insert(variable != nullptr ? variable->getNameAsString()
                                                                              : "");
    }
    return true;
  }

private:
  void addDeviceFunction(const FunctionDecl &function) {
    const DeviceBody body(function);
    types_.kernelsPrint |= body.prints;
    types_.kernelsReadClock |= body.usesClock;
    const SourceManager &sources = context_.getSourceManager();
    const CharSourceRange range = sources.getExpansionRange(function.getSourceRange());
    const fs::path file = fs::absolute(sources.getFilename(range.getBegin()).str()).lexically_normal();
    if (!function.hasAttr<CUDAHostAttr>() && liesIn(file, root_) &&
        sources.isWrittenInSameFile(range.getBegin(), range.getEnd()))
      types_.functions.insert({file.lexically_relative(root_),
                               sources.getSpellingLineNumber(range.getBegin()),
                               sources.getSpellingLineNumber(range.getEnd())});
  }

  std::string nameOf(GlobalDecl declaration) {
    const auto *named = cast<NamedDecl>(declaration.getDecl());
    if (!mangler_->shouldMangleDeclName(named))
      return named->getNameAsString();
    std::string symbol;
    llvm::raw_string_ostream stream(symbol);
    mangler_->mangleName(declaration, stream);
    return types::demangled(symbol);
  }

  std::vector<types::PointerParameter> pointersOf(const FunctionDecl &kernel) {
    const DeviceBody body(kernel);
    std::vector<types::PointerParameter> pointers;
    for (const ParmVarDecl *parameter : kernel.parameters()) {
      const unsigned index = parameter->getFunctionScopeIndex();
      const std::set<std::string> &variables = passed_[{kernel.getCanonicalDecl(), index}];
      for (const auto &[member, type] :
           flattener_.leavesOf(parameter->getType()).value_or(std::vector<Leaf>())) {
        if (member.scalar != Scalar::Pointer)
          continue;
        const QualType cast = type->isVoidPointerType() ? body.pointeeOf(parameter) : QualType();
        types::PointerParameter pointer{
            .parameter = index,
            .names = {parameter->getNameAsString() + member.name},
            .element = flattener_.layoutOf(cast.isNull() ? type->getPointeeType() : cast),
            .isConst = type->getPointeeType().isConstQualified(),
            .holdsClock = body.storesClock(parameter) || isClockType(type->getPointeeType())};
        if (variables.size() == 1 && !variables.begin()->empty())
          pointer.names.push_back(*variables.begin() + member.name);
        for (std::uint64_t element = 0; element < std::min<std::uint64_t>(member.count, mostMembers);
             ++element) {
          pointer.offset = member.offset + element * types::sizeOf(Scalar::Pointer);
          pointers.push_back(pointer);
        }
      }
    }
    return pointers;
  }

  ASTContext &context_;
  const fs::path &root_;
  SourceTypes &types_;
  bool hasManaged_;
  std::unique_ptr<MangleContext> mangler_;
  Flattener flattener_;
  std::vector<const FunctionDecl *> kernels_;
  /// The variables that launches pass for each parameter; an empty name for any other expression.
  std::map<std::pair<const FunctionDecl *, unsigned>, std::set<std::string>> passed_;
};

/// The executable and the project's own libraries.
std::vector<std::unique_ptr<llvm::MemoryBuffer>> builtFiles(const fs::path &bundleFolder) {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator(bundleFolder))
    if (auto file = llvm::MemoryBuffer::getFile(entry.path().string(), false, false))
      files.push_back(std::move(*file));
  return files;
}

/// The emulators' programs name their units in their line tables.
bool isLinked(const fs::path &unit, const std::vector<std::unique_ptr<llvm::MemoryBuffer>> &built) {
  return std::ranges::any_of(built, [&](const auto &file) {
    return file->getBuffer().starts_with("\177ELF") && file->getBuffer().contains(unit.native());
  });
}

/// A repository may hold hundreds of programs, and a parse takes a second. A kernel's name survives in the
/// program that has it, so a unit is worth parsing if a name in one of its declarations does.
bool isInProgram(const project::Project &project, std::size_t unit,
                 const std::vector<std::unique_ptr<llvm::MemoryBuffer>> &built) {
  for (const std::size_t source : project.reachableFrom(unit)) {
    const source::TokenizedText &tokens = *project.sources[source].tokens;
    for (source::TokenIndex index = 0;
         index < tokens.size() && !project::isSupportHeader(project.sources[source]); ++index) {
      if (tokens[index] == "device_vector")
        return true;
      if (!isOneOf(tokens[index].text, {"__global__", "__device__", "__managed__"}))
        continue;
      source::TokenIndex end = index + 1;
      while (end < tokens.size() && !isOneOf(tokens[end].text, {"(", "[", "=", ";"}))
        ++end;
      const std::string_view name = tokens[end - 1].text;
      if (tokens[end] == "(" && tokens[index] != "__global__")
        continue;
      if (name.starts_with("__") ||
          std::ranges::any_of(built, [&](const auto &file) { return file->getBuffer().contains(name); }))
        return true;
    }
  }
  return false;
}

} // namespace

SourceTypes readDeclaredTypes(const project::Project &project, const fs::path &bundleFolder, unsigned jobs) {
  const auto built = builtFiles(bundleFolder);
  std::vector<std::size_t> units = project.units();
  // A PyTorch extension is built only where it runs.
  const bool isBuilt =
      std::ranges::any_of(built, [](const auto &file) { return file->getBuffer().starts_with("\177ELF"); });
  std::erase_if(units, [&](std::size_t unit) {
    return !project::needsGpuCompiler(project, unit) || (isBuilt && !isInProgram(project, unit, built));
  });
  const auto commandFor = [&](std::size_t unit) {
    return parseCommand(project, unit, Side::Host, project.level);
  };
  const Arguments key = Arguments{"types", project.root} + surroundingsOfParses(project);
  std::map<std::size_t, std::string> texts;
  std::vector<ParseTask> tasks;
  for (const std::size_t unit : units)
    if (const std::optional<std::string> known = cache::CachedResult(key + commandFor(unit)).find())
      texts[unit] = *known;
    else
      tasks.push_back({.source = unit, .level = project.level});
  precompileSharedHeaders(project, rules::builtInRules(), tasks, jobs, ignoreProgress);
  const auto parse = [&](std::size_t index) {
    const std::size_t unit = tasks[index].source;
    const cache::CachedResult cached(key + commandFor(unit));
    SourceTypes found;
    std::set<std::string> filesRead;
    const auto collect = [&](ASTContext &context, Preprocessor &) {
      Collector(context, project.root, found, project::reachesToken(project, unit, {"__managed__"}))
          .collect();
    };
    FrontendJob job{.command = commandFor(unit),
                    .precompiled = tasks[index].precompiled,
                    .filesRead = &filesRead,
                    .afterParsing = collect};
    // The unit may clash with a shared header that it does not include.
    if (!runFrontend(job).empty() && !job.precompiled.empty()) {
      found = {};
      job.precompiled.clear();
      runFrontend(job);
    }
    std::string text = types::formatTypes(found);
    cached.store(text, filesRead);
    return text;
  };
  runIsolated(tasks.size(), jobs, parserLimits, parse, [&](std::size_t index, const IsolatedResult &result) {
    if (result.ending == IsolatedResult::Ending::Finished)
      texts[tasks[index].source] = result.bytes;
  });
  SourceTypes types;
  for (const auto &[unit, text] : texts) {
    SourceTypes found = types::parseTypes(text);
    if (!isLinked(project.sources[unit].relative, built))
      found.functions.clear();
    types.merge(std::move(found));
  }
  return types;
}

} // namespace hipshift::frontend
