#include "lib/port/keep/name_macros.h"

#include "lib/project/pytorch.h"
#include "lib/rules/cuda_facts.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

namespace hipshift::port {
namespace {

using source::Edit;
using source::TokenIndex;
using source::TokenizedText;

/// Other people's headers read the macros that tell nvcc from other compilers, and use ordinary words.
bool mayBeMacro(std::string_view name) {
  const bool tellsCompiler =
      (name.starts_with("__CUDA") || name.starts_with("__NVCC")) && name.ends_with("__");
  const bool isWord = std::ranges::all_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; });
  return !tellsCompiler &&
         (!isWord || (name != "cuda" && (name.starts_with("cu") || name.starts_with("nv"))));
}

void addIdentifiers(std::string_view code, rules::NameSet &names, std::string_view except = {}) {
  const TokenizedText tokens{std::string(code)};
  for (TokenIndex index = 0; index < tokens.size(); ++index)
    if (tokens[index].isIdentifier() && tokens[index] != except)
      names.emplace(tokens[index].text);
}

/// The identifier that an edit replaces, if the preprocessor would expand a macro there.
std::optional<std::string_view> nameReplacedBy(const KeptFile &file, const Edit &edit) {
  const TokenizedText &tokens = *file.source->tokens;
  const std::optional<TokenIndex> token = tokens.tokenAt(edit.begin);
  if (!token || !file.isServed || !tokens[*token].isIdentifier() || tokens[*token].end() != edit.end ||
      edit.text.find_first_of("\n#") != std::string::npos || source::isDefinedTest(tokens, *token) ||
      source::isPasted(tokens, *token) || source::isMacroBeingDefined(tokens, *token))
    return std::nullopt;
  return tokens[*token].text;
}

class MacroChoice {
public:
  MacroChoice(const std::vector<KeptFile> &files, const rules::RuleSet &rules) : rules_(rules) {
    std::map<std::string_view, std::map<std::string_view, std::size_t>> uses;
    for (const KeptFile &file : files)
      for (const Edit &edit : file.edits)
        if (const std::optional<std::string_view> name = nameReplacedBy(file, edit);
            name && mayBeMacro(*name))
          ++uses[*name][edit.text];
        else if (edit.text != file.ported->heading)
          addIdentifiers(edit.text, keptOnAmd_);
    for (const auto &[name, texts] : uses) {
      const auto commonest = std::ranges::max_element(texts, {}, [](const auto &use) { return use.second; });
      macros.emplace(name, commonest->first);
      for (const auto &[text, count] : texts)
        addIdentifiers(text, keptOnAmd_, text == commonest->first ? name : "");
    }
  }

  NameMacros macros;

  /// Finds the uses that the renaming port leaves as they are.
  void read(const KeptFile &file) {
    if (file.ported->isSetAside && !file.source->showsCuda)
      return;
    const TokenizedText &tokens = *file.source->tokens;
    auto edit = file.edits.begin();
    for (TokenIndex index = 0; index < tokens.size(); ++index) {
      if (toLower(tokens[index].text.substr(0, 3)) == "hip")
        taken_.emplace(tokens[index].text);
      const auto macro = macros.find(tokens[index].text);
      if (macro == macros.end() || file.isForNvidiaOnly(index) || source::isProse(tokens, index))
        continue;
      while (edit != file.edits.end() && edit->end <= tokens[index].offset)
        ++edit;
      const bool isEdited = edit != file.edits.end() && edit->begin <= tokens[index].offset;
      if (tokens[index - 1] == "undef" || (source::isDefinedTest(tokens, index) && !isEdited))
        refused_.insert(macro->first);
      else if (source::isMacroBeingDefined(tokens, index))
        readDefinition(tokens, index, *macro);
      else if (!isEdited && !source::isMacroParameter(tokens, index))
        keptOnAmd_.insert(macro->first);
    }
  }

  /// Its macros are expanded in the project's code, where the names are on.
  void readSupportHeader(const std::string &text) {
    const TokenizedText tokens(text);
    for (const source::Directive &directive : tokens.directives())
      if (directive.name == "define" && !source::isForNvidiaOnly(tokens, directive.tokens.first))
        addIdentifiers(tokens.spelling(directive.operands()), keptOnAmd_);
  }

  void dropUnsafe() {
    rules::NameSet seen;
    for (const auto &[name, text] : macros)
      if (!seen.insert(text).second)
        taken_.insert(text);
    std::erase_if(macros, [this](const auto &macro) {
      return refused_.contains(macro.first) || (keptOnAmd_.contains(macro.first) && !isHarmless(macro));
    });
  }

private:
  /// A project's own bridge to HIP may define the same macro again.
  void readDefinition(const TokenizedText &tokens, TokenIndex name, const NameMacros::value_type &macro) {
    if (tokens.directiveOf(name)->tokens.end != name + 2 || tokens[name + 1] != macro.second)
      refused_.insert(macro.first);
  }

  /// Where ROCm has no such name, what keeps it is the project's own, and any free identifier serves.
  [[nodiscard]] bool isHarmless(const NameMacros::value_type &macro) const {
    const rules::Rule *rule = rules_.name(macro.first);
    return rule != nullptr && rule->hip != macro.first && toLower(macro.first).starts_with("cu") &&
           TokenizedText(macro.second).size() == 1 && !taken_.contains(macro.second);
  }

  const rules::RuleSet &rules_;
  /// The names that the renaming port still has somewhere, and which a macro would change there too.
  rules::NameSet keptOnAmd_;
  rules::NameSet refused_;
  /// HIP's names that the project has itself, or that several of CUDA's become.
  rules::NameSet taken_;
};

} // namespace

NameMacros takeRenamings(const project::Project &project, std::vector<KeptFile> &files,
                         const rules::RuleSet &rules, const std::map<fs::path, std::string> &supportHeaders) {
  MacroChoice choice(files, rules);
  for (const KeptFile &file : files)
    choice.read(file);
  for (const auto &[path, text] : supportHeaders)
    choice.readSupportHeader(text);
  choice.dropUnsafe();
  // PyTorch's hipify would put HIP's plain name there before the macro is seen.
  if (!project.extensionScripts.empty())
    std::erase_if(choice.macros, [](const auto &macro) {
      return project::mayBeRenamedByPyTorch(macro.first) && contains(toLower(macro.second), "hipshift");
    });
  for (KeptFile &file : files)
    std::erase_if(file.edits, [&](const Edit &edit) {
      const auto macro = choice.macros.find(nameReplacedBy(file, edit).value_or(""));
      return macro != choice.macros.end() && macro->second == edit.text;
    });
  return std::move(choice.macros);
}

} // namespace hipshift::port
