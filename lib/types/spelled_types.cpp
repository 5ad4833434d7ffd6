#include "lib/types/spelled_types.h"

#include "lib/support/text.h"

namespace hipshift::types {
namespace {

const std::map<std::string_view, Scalar> scalarSpellings = {{"bool", Scalar::UInt8},
                                                            {"char", Scalar::Int8},
                                                            {"signed char", Scalar::Int8},
                                                            {"unsigned char", Scalar::UInt8},
                                                            {"short", Scalar::Int16},
                                                            {"unsigned short", Scalar::UInt16},
                                                            {"int", Scalar::Int32},
                                                            {"unsigned int", Scalar::UInt32},
                                                            {"long", Scalar::Int64},
                                                            {"unsigned long", Scalar::UInt64},
                                                            {"long long", Scalar::Int64},
                                                            {"unsigned long long", Scalar::UInt64},
                                                            {"float", Scalar::Float},
                                                            {"double", Scalar::Double},
                                                            {"__half", Scalar::Half},
                                                            {"_Float16", Scalar::Half},
                                                            {"__nv_bfloat16", Scalar::BFloat16},
                                                            {"__hip_bfloat16", Scalar::BFloat16},
                                                            {"hip_bfloat16", Scalar::BFloat16}};

} // namespace

Layout layoutBehind(std::string_view pointerType) {
  std::string_view type = pointerType;
  if (!type.ends_with('*'))
    return {};
  type.remove_suffix(1);
  for (const std::string_view qualifier : {" volatile", " const"})
    type.remove_suffix(type.ends_with(qualifier) ? qualifier.size() : 0);
  if (type.ends_with('*'))
    return Layout::of(Scalar::Pointer);
  // Vectors are compared as their scalars: "HIP_vector_type<float, 4u>" and "float4".
  if (constexpr std::string_view vector = "HIP_vector_type<"; type.starts_with(vector))
    type = type.substr(vector.size(), type.find(',') - vector.size());
  else if (!type.empty() && isOneOf(type.substr(0, type.size() - 1), {"float", "double", "int", "__half"}))
    type.remove_suffix(type.back() >= '1' && type.back() <= '4' ? 1 : 0);
  const auto scalar = scalarSpellings.find(type);
  return scalar != scalarSpellings.end() ? Layout::of(scalar->second) : Layout();
}

} // namespace hipshift::types
