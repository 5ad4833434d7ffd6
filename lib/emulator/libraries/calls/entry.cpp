#include "lib/emulator/libraries/calls/entry.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace hipshift::emulator::libraries {
namespace {

const std::map<DataType, Element> &dataTypes() {
#ifdef HIPSHIFT_EMULATE_CUDA
#define DATA_TYPE(name) CUDA_##name
#else
#define DATA_TYPE(name) HIP_##name
#endif
  static const auto &known = *new std::map<DataType, Element>{
      {DATA_TYPE(R_8I), Element::Int8},          {DATA_TYPE(R_8U), Element::UInt8},
      {DATA_TYPE(R_32I), Element::Int32},        {DATA_TYPE(R_32U), Element::UInt32},
      {DATA_TYPE(R_16F), Element::Half},         {DATA_TYPE(R_16BF), Element::BFloat16},
      {DATA_TYPE(R_32F), Element::Float},        {DATA_TYPE(R_64F), Element::Double},
      {DATA_TYPE(C_32F), Element::ComplexFloat}, {DATA_TYPE(C_64F), Element::ComplexDouble}};
  return known;
}

} // namespace

Entry &Entry::current() {
  thread_local Entry entry;
  return entry;
}

Element elementOf(DataType type) {
  const auto found = dataTypes().find(type);
  if (found == dataTypes().end())
    lack(fmt::format("{} with the data type {}", Entry::current().name, static_cast<int>(type)));
  return found->second;
}

DataType dataTypeOf(Element type) {
  return std::ranges::find(dataTypes(), type, [](const auto &entry) { return entry.second; })->first;
}

} // namespace hipshift::emulator::libraries
