// What the rules for textures cannot say. On AMD a port's arrays are plain memory, so a copy that may name
// one is translated first, and the limits that the host reads are those of the support headers.
//   cudaMemcpy3D(&copy)  ->  hipMemcpy3D(hipshiftResolveArrays(&copy))

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::rewrite::passes {
namespace {

bool isLimitMember(std::string_view name) {
  return name.starts_with("maxTexture") || name.starts_with("maxSurface") ||
         isOneOf(name, {"textureAlignment", "texturePitchAlignment", "surfaceAlignment"});
}

bool isLimitAttribute(const rules::Rule *rule) {
  return rule != nullptr && rule->support == "texture_limits.h";
}

struct TextureUse {
  bool hasArrays = false;
  bool readsLimitMembers = false;
  bool readsLimitAttributes = false;

  explicit TextureUse(const ProjectView &view) {
    for (const project::SourceFile &source : view.project.sources)
      for (source::TokenIndex index = 0; index < source.tokens->size(); ++index) {
        const std::string_view name = (*source.tokens)[index].text;
        hasArrays = hasArrays || rules::cudaFacts().arrayTypes.contains(name);
        readsLimitMembers =
            readsLimitMembers || (isLimitMember(name) && source::isMemberOrQualified(*source.tokens, index));
        if (name.starts_with("cudaDevAttr") || name.starts_with("CU_DEVICE_ATTRIBUTE"))
          readsLimitAttributes = readsLimitAttributes || isLimitAttribute(view.rules.name(name));
      }
  }
};

void resolveArraysInCopies(FileRewrite &rewrite) {
  for (const rules::ArrayCopies &copies : rules::cudaFacts().arrayCopies)
    for (const auto &[call, position] : rewrite.callsWithArgument(copies.arguments)) {
      rewrite.wrap(call.arguments[position], copies.resolver + "(", ")");
      rewrite.require(copies.support);
    }
}

/// True also for an attribute that is computed.
bool mayAskForLimit(const FileRewrite &rewrite, source::TokenRange attribute) {
  const rules::Rule *rule =
      attribute.size() == 1 ? rewrite.rules.name(rewrite.tokens[attribute.first].text) : nullptr;
  return rule == nullptr || isLimitAttribute(rule);
}

void supplyLimits(FileRewrite &rewrite, const TextureUse &use) {
  const auto redirect = [&](const source::Call &call, const char *function) {
    rewrite.replace(call.name, function);
    rewrite.require("texture_limits.h");
  };
  if (use.readsLimitMembers)
    for (const source::Call &call : rewrite.callsTo({"cudaGetDeviceProperties"}))
      redirect(call, "hipshiftGetDevicePropertiesWithTextures");
  if (use.readsLimitAttributes)
    for (const source::Call &call : rewrite.callsTo({"cudaDeviceGetAttribute", "cuDeviceGetAttribute"}))
      if (call.arguments.size() == 3 && mayAskForLimit(rewrite, call.arguments[1]))
        redirect(call, "hipshiftDeviceGetAttributeWithTextures");
}

/// A reference belongs to its unit, unless it is declared `extern`.
void declareReferences(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (const source::TokenIndex type : source::textureReferences(tokens)) {
    const std::string_view before = tokens[type - 1].text;
    const bool isOnlyType =
        isOneOf(before, {"(", ",", "typedef", "=", "<"}) || (before == "const" && tokens[type - 2] != ";");
    const char *storage = isOnlyType                              ? ""
                          : isOneOf(before, {"static", "extern"}) ? "__device__ "
                                                                  : "static __device__ ";
    rewrite.replace(type, std::string(storage) + "hipshift::texture");
    rewrite.require("texture_references.h");
  }
}

/// Once in a file: a filter may have dozens of fetches.
void noteCost(FileRewrite &rewrite) {
  for (const auto &[index, name] : rewrite.vendorNames())
    if (name.rule->hip.starts_with("hipshift::tex")) {
      rewrite.report("texture", index, "this file's textures are sampled in software on gfx942");
      return;
    }
}

} // namespace

void textures(FileRewrite &rewrite) {
  const auto &use = rewrite.view.survey<TextureUse>();
  if (use.hasArrays)
    resolveArraysInCopies(rewrite);
  supplyLimits(rewrite, use);
  declareReferences(rewrite);
  noteCost(rewrite);
}

} // namespace hipshift::rewrite::passes
