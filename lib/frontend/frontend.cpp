#include "lib/frontend/frontend.h"

#include "lib/support/text.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclBase.h>
#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/MemoryBuffer.h>

namespace hipshift::frontend {
namespace {

/// "name", "Struct.member", or "function/" for a call that matches no declaration.
std::string whatIsMissing(unsigned id, std::string_view message) {
  namespace diag = clang::diag;
  const std::vector<std::string_view> quoted = split(message, '\'');
  // Clang gives some names without their quotes.
  if (quoted.size() < 2)
    return {};
  if (llvm::is_contained<unsigned>({diag::err_undeclared_var_use, diag::err_unknown_typename,
                                    diag::err_no_template, diag::ext_implicit_function_decl_c99},
                                   id))
    return std::string(quoted[1]);
  if (id == diag::err_ovl_no_viable_function_in_call)
    return std::string(quoted[1]) + "/";
  if (id == diag::err_no_member && quoted.size() > 3)
    return replaceAll(quoted[3], "struct ", "").append(".").append(quoted[1]);
  return {};
}

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  std::vector<Diagnostic> errors;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic &info) override {
    // nvcc takes a single % before a register's name in inline PTX.
    const bool isNote = level == clang::DiagnosticsEngine::Note;
    if (!isNote)
      keepsNotes_ =
          level >= clang::DiagnosticsEngine::Error && info.getID() != clang::diag::err_asm_invalid_escape;
    if (!keepsNotes_)
      return;
    llvm::SmallString<256> message;
    info.FormatDiagnostic(message);
    Diagnostic &error = (isNote ? errors.back().notes : errors).emplace_back();
    error.id = info.getID();
    error.message = message.str();
    error.warning = info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(info.getID());
    error.missing = whatIsMissing(info.getID(), error.message);
    if (info.hasSourceManager() && info.getLocation().isValid()) {
      const clang::SourceManager &sources = info.getSourceManager();
      const clang::PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(info.getLocation()), false);
      if (place.isValid()) {
        error.offset = sources.getFileOffset(sources.getFileLoc(info.getLocation()));
        error.file = place.getFilename();
        error.position = {place.getLine(), place.getColumn()};
      }
    }
  }

private:
  bool keepsNotes_ = false;
};

class Consumer : public clang::ASTConsumer {
public:
  Consumer(const FrontendJob &job, clang::CompilerInstance &compiler) : job_(job), compiler_(compiler) {}

  bool shouldSkipFunctionBody(clang::Decl *function) override {
    return compiler_.getSourceManager().isInSystemHeader(function->getLocation());
  }

  void HandleTranslationUnit(clang::ASTContext &context) override {
    if (job_.afterParsing)
      job_.afterParsing(context, compiler_.getPreprocessor());
  }

private:
  const FrontendJob &job_;
  clang::CompilerInstance &compiler_;
};

class Action : public clang::ASTFrontendAction {
public:
  explicit Action(const FrontendJob &job) : job_(job) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef) override {
    if (job_.beforeParsing)
      job_.beforeParsing(compiler.getPreprocessor());
    return std::make_unique<Consumer>(job_, compiler);
  }

private:
  const FrontendJob &job_;
};

class FileCollector : public clang::DependencyCollector {
public:
  FileCollector(std::set<std::string> &files, const clang::HeaderSearchOptions &search)
      : files_(files), search_(search) {}

  bool needSystemDependencies() override { return true; }
  bool sawDependency(llvm::StringRef name, bool, bool, bool isPrecompiled, bool isMissing) override {
    // A header that is missing today may be there tomorrow.
    if (isMissing)
      for (const clang::HeaderSearchOptions::Entry &folder : search_.UserEntries)
        files_.insert(fs::path(folder.Path) / name.str());
    // The others were never on disk.
    if (std::error_code unreadable; !isPrecompiled && fs::is_regular_file(name.str(), unreadable))
      files_.insert(name.str());
    return false;
  }

private:
  std::set<std::string> &files_;
  const clang::HeaderSearchOptions &search_;
};

void parse(const FrontendJob &job, ErrorCollector &collector) {
  const Arguments command = job.command + Arguments{"-fsyntax-only", "-w", "-fno-spell-checking",
                                                    "-Wno-register", "-ferror-limit=0"};
  std::vector<const char *> arguments(command.size());
  std::ranges::transform(command, arguments.begin(), &std::string::c_str);

  clang::DiagnosticOptions driverOptions;
  clang::CreateInvocationOptions options;
  options.Diags = clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), driverOptions,
                                                             &collector, false);
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(arguments, options);
  if (!invocation || !collector.errors.empty()) {
    collector.errors.push_back({.file = {}, .position = {}, .message = "Clang rejected the compiler flags"});
    return;
  }
  invocation->getFrontendOpts().SkipFunctionBodies = true;
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDiagnosticOpts().ShowCarets = false;
  invocation->getPreprocessorOpts().ImplicitPCHInclude = job.precompiled;
  invocation->getHeaderSearchOpts().ModulesValidateSystemHeaders = true;
  invocation->getFrontendOpts().OutputFile = job.output;
  invocation->getLangOpts().PCHInstantiateTemplates = !job.output.empty();
  for (const auto &[path, text] : job.overlays)
    invocation->getPreprocessorOpts().addRemappedFile(path,
                                                      llvm::MemoryBuffer::getMemBuffer(text, path).release());

  clang::CompilerInstance compiler(invocation);
  compiler.createVirtualFileSystem();
  compiler.createDiagnostics(&collector, false);
  if (job.filesRead != nullptr)
    compiler.addDependencyCollector(
        std::make_shared<FileCollector>(*job.filesRead, invocation->getHeaderSearchOpts()));
  if (job.output.empty()) {
    Action action(job);
    compiler.ExecuteAction(action);
  } else {
    clang::GeneratePCHAction action;
    compiler.ExecuteAction(action);
  }
}

} // namespace

std::vector<Diagnostic> runFrontend(const FrontendJob &job) {
  ErrorCollector collector;
  parse(job, collector);
  return std::move(collector.errors);
}

} // namespace hipshift::frontend
