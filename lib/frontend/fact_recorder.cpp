#include "lib/frontend/fact_recorder.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>

namespace hipshift::frontend {

std::optional<std::size_t> FactRecorder::sourceOf(clang::FileID file) {
  const auto [known, isNew] = sourceOfFile_.try_emplace(file);
  if (!isNew)
    return known->second;
  if (const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(file)) {
    std::error_code notOnDisk;
    known->second = project_.sourceAt(fs::canonical(entry->getName().str(), notOnDisk));
  }
  return known->second;
}

std::optional<FactRecorder::Place> FactRecorder::spelledAt(clang::SourceLocation location) {
  if (location.isInvalid() || sources_.isLoadedSourceLocation(location))
    return std::nullopt;
  const auto [file, offset] = sources_.getDecomposedSpellingLoc(location);
  const std::optional<std::size_t> source = sourceOf(file);
  return source ? std::optional(Place{*source, repairs_.originalOffset(*source, offset)}) : std::nullopt;
}

bool FactRecorder::isInProject(clang::SourceLocation location) {
  return location.isValid() && !sources_.isLoadedSourceLocation(location) &&
         spelledAt(sources_.getExpansionLoc(location));
}

analysis::Span FactRecorder::spanOf(clang::SourceLocation first, clang::SourceLocation last) {
  const std::optional<Place> begin = spelledAt(first);
  const std::optional<Place> end = spelledAt(last);
  if (!begin || !end || begin->source != end->source || end->offset < begin->offset)
    return {};
  const source::TokenizedText &tokens = tokensOf(end->source);
  const std::optional<source::TokenIndex> token = tokens.tokenAt(end->offset);
  return token
             ? analysis::Span{static_cast<std::uint32_t>(begin->source), begin->offset, tokens[*token].end()}
             : analysis::Span();
}

analysis::Span FactRecorder::placeOf(clang::SourceLocation location) {
  return spanOf(sources_.getFileLoc(location), sources_.getFileLoc(location));
}

void FactRecorder::report(std::string_view id, clang::SourceLocation location, std::string message) {
  if (const analysis::Span place = placeOf(location); place.end != 0)
    facts_[place.source].remarks.insert({place.begin, std::string(id), std::move(message)});
}

void FactRecorder::recordName(clang::SourceLocation location, std::string_view name, const NameUse &use) {
  const std::optional<Place> place = spelledAt(location);
  if (!place) {
    if (use.vendor && location.isValid() &&
        sources_.isWrittenInScratchSpace(sources_.getSpellingLoc(location)))
      observe(ObservationKind::PastedName, sources_.getExpansionLoc(location), std::string(name));
    return;
  }
  // Implicit code borrows the location of a token that is spelled otherwise.
  const std::string &text = project_.sources[place->source].tokens->text();
  if (!std::string_view(text).substr(place->offset).starts_with(name))
    return;
  FileFacts found;
  found.names[place->offset] = use;
  facts_[place->source].merge(found);
}

void FactRecorder::observe(ObservationKind kind, clang::SourceRange range, std::string text) {
  // An expression that a macro helps to make is placed at the macro's use.
  const bool isOneToken = range.getBegin() == range.getEnd() && spelledAt(range.getBegin());
  const std::optional<Place> first =
      spelledAt(isOneToken ? range.getBegin() : sources_.getFileLoc(range.getBegin()));
  const bool endsInMacroBody = sources_.isMacroBodyExpansion(range.getEnd());
  const std::optional<Place> last =
      isOneToken ? first
                 : spelledAt(endsInMacroBody ? sources_.getExpansionRange(range.getEnd()).getEnd()
                                             : sources_.getFileLoc(range.getEnd()));
  if (first && last)
    facts_[first->source].observations.insert(
        {.kind = kind, .offset = first->offset, .last = last->offset, .text = std::move(text)});
}

void FactRecorder::recordEntry(clang::FileID file) {
  if (const std::optional<std::size_t> source = sourceOf(file))
    inclusions_[file] = {.source = *source};
}

void FactRecorder::recordSkipped(clang::SourceRange range) {
  const auto [file, begin] = sources_.getDecomposedLoc(range.getBegin());
  if (const auto inclusion = inclusions_.find(file); inclusion != inclusions_.end())
    inclusion->second.skipped.emplace_back(
        repairs_.originalOffset(inclusion->second.source, begin),
        repairs_.originalOffset(inclusion->second.source, sources_.getFileOffset(range.getEnd())));
}

std::map<std::size_t, FileFacts> FactRecorder::takeFacts(bool parsedCleanly) {
  if (!parsedCleanly)
    inclusions_.clear();
  for (const auto &[file, inclusion] : inclusions_) {
    const source::TokenizedText &tokens = *project_.sources[inclusion.source].tokens;
    FileFacts &facts = facts_[inclusion.source];
    facts.parsed = true;
    for (const source::Directive &directive : tokens.directives()) {
      const source::Offset body = tokens[directive.tokens.end].offset;
      const auto coversBody = [body](const auto &range) { return range.first < body && body < range.second; };
      if (directive.opens >= 0 && std::ranges::none_of(inclusion.skipped, coversBody))
        facts.activeBranches.insert(directive.opens);
    }
  }
  return std::move(facts_);
}

bool isSharedShownAsLocal(const clang::VarDecl &variable) {
  const auto *mark = variable.getAttr<clang::AnnotateAttr>();
  return mark != nullptr && mark->getAnnotation() == "shared";
}

} // namespace hipshift::frontend
