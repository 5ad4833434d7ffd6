#include "lib/frontend/unit_facts.h"

#include "lib/analysis/code_json.h"

#include <nlohmann/json.hpp>

template <> struct nlohmann::adl_serializer<hipshift::source::Position> {
  static void to_json(json &pair, hipshift::source::Position position) {
    pair = {position.line, position.column};
  }
  static void from_json(const json &pair, hipshift::source::Position &position) {
    position = {pair.at(0), pair.at(1)};
  }
};

namespace hipshift::frontend {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NameUse, vendor, program, member, signatures)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Observation, kind, offset, last, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AstEdit, begin, end, before, after, replaces, support)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Remark, offset, id, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileFacts, parsed, activeBranches, names, observations, edits, remarks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, file, position, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitFacts, files, errors, traits, code)

std::string UnitFacts::toBytes() const {
  std::string bytes;
  nlohmann::json::to_msgpack(*this, bytes);
  return bytes;
}

UnitFacts UnitFacts::fromBytes(const std::string &bytes) { return nlohmann::json::from_msgpack(bytes); }

} // namespace hipshift::frontend
