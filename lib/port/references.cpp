#include "lib/port/references.h"

namespace hipshift {

std::vector<Reference> listReferences(const FileRewrite &rewrite,
                                      const std::map<TokenIndex, VendorName> &vendorNames,
                                      const EditedText &edited) {
  std::vector<Reference> references;
  for (const auto &[index, name] : vendorNames) {
    const Token &token = rewrite.tokens[index];
    Reference reference{.name = std::string(token.text),
                        .library = name.rule->library,
                        .position = rewrite.tokens.position(token.offset)};
    const auto edit = std::ranges::upper_bound(edited.applied, token.offset, {}, &Edit::end);
    const bool isReplaced = edit != edited.applied.end() && edit->begin <= token.offset;
    reference.replacement = isReplaced ? edit->text : reference.name;
    if (!rewrite.unresolved.contains(index))
      reference.outcome = isReplaced ? Reference::Outcome::Converted : Reference::Outcome::SameInHip;
    references.push_back(std::move(reference));
  }
  return references;
}

} // namespace hipshift
