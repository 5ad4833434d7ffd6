#pragma once

#include "lib/analysis/code.h"

#include <nlohmann/json.hpp>

template <> struct nlohmann::adl_serializer<hipshift::analysis::Node> {
  static void to_json(json &bytes, const hipshift::analysis::Node &tree) {
    bytes = json::binary(toBytes(tree));
  }
  static void from_json(const json &bytes, hipshift::analysis::Node &tree) {
    tree = hipshift::analysis::treeFromBytes(bytes.get_binary());
  }
};

namespace hipshift::analysis {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Span, source, begin, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Function, name, span, callees, runtimeCall, isDeviceCode, isKernel,
                                   isIndirect, parameters, resultType, body)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, kernel, shapes, freshArguments, block, bound)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Code, functions, launches, callbacks)

} // namespace hipshift::analysis
