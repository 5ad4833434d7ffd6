// What the rules for textures cannot say. On AMD a port's arrays are plain memory, so a copy that may name
// one is translated first, and the limits that the host reads are those of the support headers.
//   cudaMemcpy3D(&copy)  ->  hipMemcpy3D(hipshiftResolveArrays(&copy))

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

namespace hipshift::passes {
namespace {

bool isLimitMember(std::string_view name) {
  return name.starts_with("maxTexture") || name.starts_with("maxSurface") ||
         isOneOf(name, {"textureAlignment", "texturePitchAlignment", "surfaceAlignment"});
}

bool isLimitAttribute(const Rule *rule) { return rule != nullptr && rule->support == "texture_limits.h"; }

bool isArrayType(std::string_view name) {
  return isOneOf(name, {"cudaArray", "cudaArray_t", "cudaArray_const_t", "CUarray"});
}

struct TextureUse {
  bool hasArrays = false;
  bool readsLimitMembers = false;
  bool readsLimitAttributes = false;

  explicit TextureUse(const ProjectView &view) {
    for (const SourceFile &source : view.project.sources)
      for (TokenIndex index = 0; index < source.tokens->size(); ++index) {
        const std::string_view name = (*source.tokens)[index].text;
        hasArrays = hasArrays || isArrayType(name);
        readsLimitMembers =
            readsLimitMembers || (isLimitMember(name) && isMemberOrQualified(*source.tokens, index));
        if (name.starts_with("cudaDevAttr") || name.starts_with("CU_DEVICE_ATTRIBUTE"))
          readsLimitAttributes = readsLimitAttributes || isLimitAttribute(view.rules.name(name));
      }
  }
};

void resolveArraysInCopies(FileRewrite &rewrite) {
  const auto resolve = [&](std::initializer_list<std::string_view> functions, std::size_t argument,
                           const std::string &resolver, std::string_view header) {
    for (const Call &call : rewrite.callsTo(functions))
      if (argument < call.arguments.size()) {
        rewrite.wrap(call.arguments[argument], resolver + "(", ")");
        rewrite.require(header);
      }
  };
  const std::string runtime = "hipshiftResolveArrays";
  resolve({"cudaMemcpy3D", "cudaMemcpy3DAsync"}, 0, runtime, "textures.h");
  resolve({"cudaGraphMemcpyNodeSetParams"}, 1, runtime, "textures.h");
  resolve({"cudaGraphExecMemcpyNodeSetParams"}, 2, runtime, "textures.h");
  resolve({"cudaGraphAddMemcpyNode"}, 4, runtime, "textures.h");
  resolve({"cuMemcpy2D", "cuMemcpy2D_v2", "cuMemcpy2DAsync", "cuMemcpy2DAsync_v2", "cuMemcpy2DUnaligned",
           "cuMemcpy2DUnaligned_v2"},
          0, "hipshiftResolveDriverArrays2D", "texture_driver.h");
  const std::string driver = "hipshiftResolveDriverArrays3D";
  resolve({"cuMemcpy3D", "cuMemcpy3D_v2", "cuMemcpy3DAsync", "cuMemcpy3DAsync_v2"}, 0, driver,
          "texture_driver.h");
  resolve({"cuGraphMemcpyNodeSetParams"}, 1, driver, "texture_driver.h");
  resolve({"cuGraphExecMemcpyNodeSetParams"}, 2, driver, "texture_driver.h");
  resolve({"cuGraphAddMemcpyNode"}, 4, driver, "texture_driver.h");
}

/// True also for an attribute that is computed.
bool mayAskForLimit(const FileRewrite &rewrite, TokenRange attribute) {
  const Rule *rule =
      attribute.size() == 1 ? rewrite.rules.name(rewrite.tokens[attribute.first].text) : nullptr;
  return rule == nullptr || isLimitAttribute(rule);
}

void supplyLimits(FileRewrite &rewrite, const TextureUse &use) {
  const auto redirect = [&](const Call &call, const char *function) {
    rewrite.replace(call.name, function);
    rewrite.require("texture_limits.h");
  };
  if (use.readsLimitMembers)
    for (const Call &call : rewrite.callsTo({"cudaGetDeviceProperties"}))
      redirect(call, "hipshiftGetDevicePropertiesWithTextures");
  if (use.readsLimitAttributes)
    for (const Call &call : rewrite.callsTo({"cudaDeviceGetAttribute", "cuDeviceGetAttribute"}))
      if (call.arguments.size() == 3 && mayAskForLimit(rewrite, call.arguments[1]))
        redirect(call, "hipshiftDeviceGetAttributeWithTextures");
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
  noteCost(rewrite);
}

} // namespace hipshift::passes
