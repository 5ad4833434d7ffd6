#include "lib/frontend/fact_recorder.h"
#include "lib/rules/rules.h"

#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

namespace hipshift::frontend {
namespace {

class Watcher : public clang::PPCallbacks {
public:
  Watcher(FactRecorder &recorder, const clang::SourceManager &sources)
      : recorder_(recorder), sources_(sources) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind,
                        clang::FileID, clang::SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile)
      recorder_.recordEntry(file);
  }
  /// A toolkit may lack a library that the rules know, and its names are then told by their spelling.
  bool FileNotFound(llvm::StringRef name) override { return recorder_.rules().header(name) != nullptr; }
  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation) override {
    recorder_.recordSkipped(range);
  }
  void MacroDefined(const clang::Token &name, const clang::MacroDirective *directive) override {
    record(name, directive->getMacroInfo());
  }
  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition, clang::SourceRange,
                    const clang::MacroArgs *) override {
    record(name, definition.getMacroInfo());
  }
  void Defined(const clang::Token &name, const clang::MacroDefinition &definition,
               clang::SourceRange) override {
    checkTest(name, definition.getMacroInfo());
  }
  void Ifdef(clang::SourceLocation, const clang::Token &name,
             const clang::MacroDefinition &definition) override {
    checkTest(name, definition.getMacroInfo());
  }

private:
  /// Some macros of CUDA's headers are in no list of its interface, and programs test them all the same.
  void checkTest(const clang::Token &name, const clang::MacroInfo *macro) {
    const llvm::StringRef spelling = name.getIdentifierInfo()->getName();
    if (macro != nullptr && spelling.starts_with("__CUDA_") && spelling != "__CUDA__" &&
        recorder_.isInProject(name.getLocation()) && !recorder_.isInProject(macro->getDefinitionLoc()) &&
        recorder_.rules().name(spelling) == nullptr && sources_.isInSystemHeader(macro->getDefinitionLoc()))
      recorder_.report("vanishing-branch", name.getLocation(),
                       "'" + spelling.str() + "' has no HIP equivalent");
  }

  void record(const clang::Token &name, const clang::MacroInfo *macro) {
    const std::string_view spelling = name.getIdentifierInfo()->getName();
    if (macro == nullptr || !recorder_.isInProject(name.getLocation()) ||
        recorder_.rules().name(spelling) == nullptr)
      return;
    NameUse use;
    use.program = recorder_.isInProject(macro->getDefinitionLoc());
    use.vendor = !use.program;
    recorder_.recordName(name.getLocation(), spelling, use);
  }

  FactRecorder &recorder_;
  const clang::SourceManager &sources_;
};

} // namespace

void watchPreprocessor(clang::Preprocessor &preprocessor, FactRecorder &recorder) {
  preprocessor.addPPCallbacks(std::make_unique<Watcher>(recorder, preprocessor.getSourceManager()));
}

} // namespace hipshift::frontend
