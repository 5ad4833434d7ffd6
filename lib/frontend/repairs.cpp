#include "lib/frontend/repairs.h"

#include "lib/source/edits.h"
#include "lib/source/launch_brackets.h"
#include "lib/source/syntax.h"
#include "lib/support/text.h"

#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/DiagnosticSema.h>
#include <fmt/format.h>

namespace hipshift::frontend {
namespace {

constexpr std::string_view memberOfThis = "this->";
constexpr std::string_view memberOfClass = "std::remove_pointer<decltype(this)>::type::";

/// The text as Clang must read it to see what nvcc sees, if that differs. Every token keeps its offset.
std::optional<std::string> asNvccReadsIt(const source::TokenizedText &tokens) {
  std::optional<std::string> text;
  const auto overwrite = [&](source::Offset offset, std::string_view with) {
    if (!text)
      text = tokens.text();
    text->replace(offset, with.size(), with);
  };
  for (source::TokenIndex index = 0; index < tokens.size(); ++index) {
    // Defining __NVCC__ itself would send the toolkit's headers down paths that Clang cannot parse.
    if (tokens[index] == "__NVCC__")
      overwrite(tokens[index].offset, "__CUDA__");
    if (tokens[index] == "__CUDA_ARCH_LIST__")
      overwrite(tokens[index].offset, "HIPSHIFT_ARCH_LIST");
    // Whichever toolkit the path leads to, the one that hipshift has stands in for it.
    if (const std::string_view name = tokens[index].text;
        tokens[index].kind == source::TokenKind::HeaderName && name.substr(1).starts_with('/') &&
        rules::builtInRules().header(name.substr(1, name.size() - 2)) != nullptr)
      overwrite(tokens[index].offset,
                fmt::format("{:{}}",
                            fmt::format("<{}>", rules::belowIncludeFolder(name.substr(1, name.size() - 2))),
                            name.size()));
    // nvcc forgives a missing comma between the operands of inline PTX.
    if (tokens[index] == ")" && tokens[index + 1].text.starts_with('"') && tokens[index + 2] == "(" &&
        tokens[index].end() < tokens[index + 1].offset && tokens.text()[tokens[index].end()] == ' ')
      overwrite(tokens[index].end(), ",");
  }
  for (const source::TokenIndex type : source::textureReferences(tokens))
    overwrite(tokens[type].offset, "HS_TREF");
  for (const source::TokenIndex test : source::testsAroundExecutionSpaces(tokens))
    overwrite(tokens[test].offset, "__CUDACC__   ");
  for (const source::TokenRange brackets : source::spacedLaunchBrackets(tokens))
    overwrite(tokens[brackets.first].offset, std::string(3, tokens[brackets.first].text.front()) +
                                                 std::string(tokens.spelling(brackets).size() - 3, ' '));
  // Clang takes no launch in device code, so it gets a function of nvcc_prelude.h, and no kernel's name.
  for (const source::TokenRange sizes : source::launchesInDeviceCode(tokens)) {
    for (source::TokenIndex name = sizes.first - 1;
         !isOneOf(tokens[name].text, {";", "{", "}", ")", "else", ":"}) && tokens[name].directive < 0; --name)
      overwrite(tokens[name].offset, std::string(tokens[name].text.size(), ' '));
    overwrite(tokens[sizes.first].offset - 1, "__L(");
    overwrite(tokens[sizes.end - 1].offset, ")  ");
  }
  return text;
}

/// Whether the only branch of an #if has a device function, a device variable or a macro of this name.
bool declaresForDevice(const source::TokenizedText &tokens, int branch, std::string_view name) {
  if (std::ranges::count(tokens.branches(), branch, &source::Branch::previous) > 0)
    return false;
  bool isForDevice = false;
  for (source::TokenIndex index = tokens.directives()[tokens.branches()[branch].directive].tokens.end;
       index < tokens.size() && tokens[index].branch >= branch; ++index) {
    isForDevice = tokens[index] == "__device__" || (isForDevice && !isOneOf(tokens[index].text, {";", "{"}));
    if (tokens[index].branch == branch && tokens[index] == name &&
        (isForDevice || source::isMacroBeingDefined(tokens, index)))
      return true;
  }
  return false;
}

} // namespace

Repairs::Repairs(const project::Project &project, std::size_t unit)
    : project_(project), reached_(project.reachableFrom(unit)) {}

std::map<std::string, std::string> Repairs::overlays() const {
  std::map<std::string, std::string> texts;
  for (const std::size_t source : reached_) {
    const project::SourceFile &file = project_.sources[source];
    std::optional<std::string> text = asNvccReadsIt(*file.tokens);
    for (const auto &[owner, keyword] : hiddenShared_) {
      if (owner != source)
        continue;
      const source::TokenizedText &tokens = *file.tokens;
      text = text.value_or(tokens.text())
                 .replace(tokens[keyword].offset, tokens[keyword].text.size(), "__Shared__");
      for (const source::TokenIndex beside : {keyword - 1, keyword + 1})
        if (tokens[beside] == "static")
          text->replace(tokens[beside].offset, tokens[beside].text.size(), "      ");
    }
    if (const auto found = edits_.find(source); found != edits_.end()) {
      std::vector<source::Edit> edits;
      for (const AstEdit &edit : found->second)
        edits.push_back({edit.begin, edit.end, edit.before});
      text = source::applyEdits(text.value_or(file.tokens->text()), edits).text;
    }
    if (text)
      texts[file.path] = std::move(*text);
  }
  return texts;
}

source::Offset Repairs::originalOffset(std::size_t source, source::Offset offset) const {
  if (const auto found = edits_.find(source); found != edits_.end())
    for (const AstEdit &edit : found->second) {
      if (offset < edit.begin + edit.before.size())
        return std::min(offset, edit.begin);
      offset = offset - edit.before.size() + (edit.end - edit.begin);
    }
  return offset;
}

void Repairs::placeInOriginal(std::vector<Diagnostic> &diagnostics) const {
  for (Diagnostic &diagnostic : diagnostics) {
    std::error_code notOnDisk;
    if (const std::optional<std::size_t> source =
            project_.sourceAt(fs::canonical(diagnostic.file, notOnDisk))) {
      diagnostic.offset = originalOffset(*source, diagnostic.offset);
      diagnostic.position = project_.sources[*source].tokens->position(diagnostic.offset);
    }
    placeInOriginal(diagnostic.notes);
  }
}

std::optional<Repairs::Spot> Repairs::spotOf(const Diagnostic &diagnostic) const {
  std::error_code notOnDisk;
  const std::optional<std::size_t> source = project_.sourceAt(fs::canonical(diagnostic.file, notOnDisk));
  const std::optional<source::TokenIndex> token =
      source ? project_.sources[*source].tokens->tokenAt(diagnostic.offset) : std::nullopt;
  return token ? std::optional(Spot{*source, *token}) : std::nullopt;
}

std::optional<Repairs::Spot> Repairs::sharedKeywordOf(const Diagnostic &error) const {
  std::optional<Spot> spot = error.id == clang::diag::err_shared_var_init ? spotOf(error) : std::nullopt;
  if (!spot)
    return spot;
  const source::TokenizedText &tokens = *project_.sources[spot->source].tokens;
  while (spot->token > 0 && !isOneOf(tokens[spot->token].text, {"__shared__", ";", "{", "}"}))
    --spot->token;
  return tokens[spot->token] == "__shared__" && source::isInCodeBlock(tokens, spot->token) &&
                 !hiddenShared_.contains(*spot)
             ? spot
             : std::nullopt;
}

void Repairs::suggest(Spot spot, std::size_t tokensReplaced, std::string text, std::string support) {
  const source::TokenizedText &tokens = *project_.sources[spot.source].tokens;
  const source::Offset begin = tokens[spot.token].offset;
  if (tried_.insert(spot).second)
    edits_[spot.source].insert(
        {.begin = begin,
         .end = tokensReplaced == 0 ? begin : tokens[spot.token + tokensReplaced - 1].end(),
         .before = std::move(text),
         .replaces = tokensReplaced > 0,
         .support = std::move(support)});
}

void Repairs::suggestHostToo(Spot function) {
  const source::TokenizedText &tokens = *project_.sources[function.source].tokens;
  source::TokenIndex first = function.token;
  while (first > 0 && !isOneOf(tokens[first - 1].text, {";", "{", "}"}))
    --first;
  if (source::mentions(tokens, {first, function.token}, {"__host__"}))
    return;
  for (source::TokenIndex index = first; index < function.token; ++index)
    if (tokens[index] == "__device__")
      suggest({function.source, index}, 0, "__host__ ");
}

/// nvcc does not look into device functions on the host's side, so what they call may be hidden from it.
bool Repairs::suggestShowingToHost(std::string_view name) {
  bool isFound = false;
  for (const std::size_t source : reached_) {
    const source::TokenizedText &tokens = *project_.sources[source].tokens;
    for (const source::Directive &directive : tokens.directives())
      for (source::TokenIndex index = directive.operands().first;
           directive.opens >= 0 && index < directive.tokens.end; ++index)
        if (tokens[index] == "__CUDA_ARCH__" && declaresForDevice(tokens, directive.opens, name)) {
          suggest({source, index}, 1, "HIPSHIFT_DEVICE_CODE_ARCH", "platform.h");
          isFound = true;
        }
  }
  return isFound;
}

void Repairs::suggestFor(const Diagnostic &error, Spot spot) {
  namespace diag = clang::diag;
  const source::TokenizedText &tokens = *project_.sources[spot.source].tokens;
  const std::string_view name = tokens[spot.token].text;
  if (!error.missing.empty() && suggestShowingToHost(split(error.missing, '/').front()))
    return;
  // nvcc looks for names in a base class that depends on a template's parameter.
  if (error.id == diag::err_found_in_dependent_base ||
      (error.id == diag::err_undeclared_var_use && name == error.missing &&
       !source::isMemberOrQualified(tokens, spot.token)))
    suggest(spot, 0, std::string(memberOfThis));
  // Clang takes `this->size` for the length of an array that is known only at run time.
  if (error.id == diag::err_variable_object_no_init || error.id == diag::err_cuda_vla ||
      error.id == diag::err_vla_decl_has_static_storage)
    for (source::TokenIndex index = spot.token; index < tokens.size() && tokens[index] != ";"; ++index)
      if (tokens[index] == "this" && tokens[index + 1] == "->")
        suggest({spot.source, index}, 2, std::string(memberOfClass));
  // nvcc merges the execution spaces of a function's declarations.
  if (error.id == diag::err_cuda_ovl_target) {
    suggestHostToo(spot);
    if (const std::optional<Spot> earlier = error.notes.empty() ? std::nullopt : spotOf(error.notes.front()))
      suggestHostToo(*earlier);
  }
  if (error.id == diag::err_typecheck_invalid_restrict_not_pointer && contains(name, "restrict"))
    suggest(spot, 1, "");
  // One of Clang's built-in functions, such as __rdtsc, which the program writes for itself.
  if (name.starts_with('_') &&
      (error.id == diag::err_static_non_static || error.id == diag::err_builtin_definition)) {
    source::TokenIndex first = spot.token;
    while (first > 0 && tokens[first - 1].offset >= tokens.lineStart(error.offset))
      --first;
    suggest({spot.source, first}, 0, fmt::format("#define {0} own{0}{1}", name, tokens.lineEnd()));
  }
  for (const Diagnostic &note : error.notes) {
    const std::optional<Spot> noted = spotOf(note);
    if (!noted)
      continue;
    const source::TokenizedText &there = *project_.sources[noted->source].tokens;
    if (note.id == diag::note_cuda_ovl_candidate_target_mismatch)
      suggestHostToo(spot);
    else if (there[noted->token] == "this" && there[noted->token + 1] == "->" &&
             contains(note.message, "'this'"))
      suggest(*noted, 2, std::string(memberOfClass));
    // nvcc copies a kernel's arguments as bytes, and lets a template on the host make them.
    else if (contains(note.message, "constructor not viable: call to __device__ function from __host__"))
      suggestHostToo(*noted);
  }
}

bool Repairs::learnFrom(const std::vector<Diagnostic> &errors) {
  const auto before = edits_;
  const std::size_t hiddenBefore = hiddenShared_.size();
  for (const Diagnostic &error : errors) {
    if (const std::optional<Spot> keyword = sharedKeywordOf(error))
      hiddenShared_.insert(*keyword);
    const std::optional<Spot> spot = spotOf(error);
    if (spot && std::erase_if(edits_[spot->source], [&](const AstEdit &edit) {
                  return edit.begin == error.offset && edit.before == memberOfThis;
                }) == 0)
      suggestFor(error, *spot);
  }
  std::erase_if(edits_, [](const auto &entry) { return entry.second.empty(); });
  return edits_ != before || hiddenShared_.size() != hiddenBefore;
}

void Repairs::addEditsTo(std::map<std::size_t, FileFacts> &files) const {
  for (const auto &[source, edits] : edits_)
    files[source].edits.insert(edits.begin(), edits.end());
}

} // namespace hipshift::frontend
