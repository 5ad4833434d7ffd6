// A handle that the program overloads or specialises on keeps a type of its own, which converts to ROCm's.
//   cublasHandle_t h; cublasCreate(&h);  ->  hipshiftBlasHandle_t h; hipblasCreate((hipblasHandle_t *)&h);

#include "lib/rewrite/passes/passes.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::rewrite::passes {
namespace {

struct HandleKind {
  std::string_view tag;
  std::string_view type;
  std::string_view creator;
};

constexpr std::array<HandleKind, 15> handleKinds = {{
    {"cublasContext", "cublasHandle_t", "cublasCreate"},
    {"cublasLtContext", "cublasLtHandle_t", "cublasLtCreate"},
    {"cusolverDnContext", "cusolverDnHandle_t", "cusolverDnCreate"},
    {"cusolverDnParams", "cusolverDnParams_t", "cusolverDnCreateParams"},
    {"cusolverSpContext", "cusolverSpHandle_t", "cusolverSpCreate"},
    {"gesvdjInfo", "gesvdjInfo_t", "cusolverDnCreateGesvdjInfo"},
    {"syevjInfo", "syevjInfo_t", "cusolverDnCreateSyevjInfo"},
    {"cusparseContext", "cusparseHandle_t", "cusparseCreate"},
    {"cusparseMatDescr", "cusparseMatDescr_t", "cusparseCreateMatDescr"},
    {"cusparseDnMatDescr", "cusparseDnMatDescr_t", "cusparseCreateDnMat"},
    {"cusparseDnVecDescr", "cusparseDnVecDescr_t", "cusparseCreateDnVec"},
    {"cusparseSpVecDescr", "cusparseSpVecDescr_t", "cusparseCreateSpVec"},
    {"cusparseDnMatDescr", "cusparseConstDnMatDescr_t", "cusparseCreateConstDnMat"},
    {"cusparseDnVecDescr", "cusparseConstDnVecDescr_t", "cusparseCreateConstDnVec"},
    {"cusparseSpVecDescr", "cusparseConstSpVecDescr_t", "cusparseCreateConstSpVec"},
}};

/// "cublasHandle_t" gives "hipshiftBlasHandle_t".
std::string distinctName(std::string_view name) {
  name.remove_prefix(name.starts_with("cu") ? 2 : 0);
  return fmt::format("hipshift{:c}{}", std::toupper(name.front()), name.substr(1));
}

} // namespace

void distinctHandles(FileRewrite &rewrite) {
  const source::TokenizedText &tokens = rewrite.tokens;
  for (const HandleKind &kind : handleKinds) {
    if (!rewrite.view.facts.traits.contains("distinct " + std::string(kind.tag)))
      continue;
    for (const auto &[index, name] : std::map(rewrite.vendorNames())) {
      const std::string_view word = tokens[index].text;
      if (word == kind.type || word == kind.tag) {
        rewrite.replace(index, distinctName(word));
        rewrite.require("handles.h");
      } else if (const auto call = word == kind.creator || word == fmt::format("{}_v2", kind.creator)
                                       ? rewrite.plainCallAt(index)
                                       : std::nullopt;
                 call && !call->arguments.empty()) {
        rewrite.wrap(call->arguments.front(), fmt::format("({} *)(", rewrite.inHipSpelling(kind.type)), ")");
      }
    }
  }
}

} // namespace hipshift::rewrite::passes
