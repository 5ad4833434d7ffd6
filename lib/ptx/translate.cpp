#include "lib/ptx/translate.h"

#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::ptx {
namespace {

/// The type that a form's operand list calls `name`.
Type typeIn(const Match &match, std::string_view name) {
  if (name.size() > 1)
    return *typeNamed(name);
  const std::string &chosen = match.choices.at(name == "W" ? 'T' : name[0]);
  Type type = *typeNamed(chosen);
  if (name == "W")
    return *typeNamed(chosen[0] + std::to_string(type.width * 2));
  if (const auto vector = match.choices.find('N'); vector != match.choices.end())
    type.elements = vector->second.back() - '0';
  return type;
}

std::string expand(std::string_view code, const Match &match, const std::vector<std::string> &operands,
                   const std::string &carry) {
  std::string text;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] != '$') {
      text += code[at];
      continue;
    }
    const std::string_view key = code.substr(++at, 1);
    if (key == "c")
      text += carry;
    else if (contains("01234", key))
      text += operands.at(key[0] - '0');
    else
      text += contains("TUVW", key) ? spell(typeIn(match, key)) : match.choices.at(key[0]);
  }
  return text;
}

std::string flushed(const Match &match, const Type &type, const std::string &value) {
  return match.choices.contains('Z') && type.spelling == "float" ? "ptx::ftz<float>(" + value + ")" : value;
}

/// The lines of C++ for one statement's instructions.
class Body {
public:
  Body(const AsmStatement &statement, const std::vector<Statement> &statements,
       const Surroundings &surroundings, bool inPlace)
      : registers(statement.operands, inPlace, surroundings.taken), carry_(surroundings.carry) {
    if (carry_.empty() && carryUse(statements).sets) {
      carry_ = registers.freshName("carry");
      lines.push_back(fmt::format("bool {} = false;", carry_));
    }
    for (const Statement &each : statements)
      std::visit([this](const auto &content) { add(content); }, each);
    if (!registers.isBalanced())
      throw Refusal("it opens a block that another asm statement closes");
    for (const auto &[target, name] : labelNames_)
      if (!placedLabels_.contains(target))
        throw Refusal(fmt::format("'bra' leaves the statement for '{}'", target));
    // A lane that spins keeps the rest of its wavefront from ever releasing it.
    if (loops_ && !waitsWith_.empty())
      throw Refusal(fmt::format("'bra' makes a loop that may wait for another thread with '{}'", waitsWith_));
    lines.insert(lines.begin(), registers.definitions().begin(), registers.definitions().end());
  }

  Registers registers;
  std::vector<std::string> lines;

private:
  void add(Brace brace) { brace == Brace::Open ? registers.open() : registers.close(); }
  void add(const Declaration &declaration) { registers.declare(declaration); }
  void add(const Label &label) {
    if (!placedLabels_.insert(label.name).second)
      throw Refusal(fmt::format("the label '{}' stands twice", label.name));
    lines.push_back(labelName(label.name) + ":;");
  }

  void add(const Instruction &instruction) {
    const std::string name = instruction.name();
    const bool branches = isOneOf(name, {"bra", "bra.uni"}) && instruction.operands.size() == 1;
    const std::optional<Match> match = findForm(instruction);
    if (!match && !branches)
      throw Refusal(fmt::format("'{}' has no translation", name));
    if (instruction.opcode == "atom" ||
        (match && instruction.opcode == "ld" && !match->form->code.starts_with("ptx::ld<")))
      waitsWith_ = name;
    try {
      std::string line;
      if (!instruction.guard.text.empty())
        line = fmt::format("if ({}) ", registers.read(instruction.guard, *typeNamed("pred")));
      lines.push_back(line + (match ? code(instruction, *match) : jump(instruction.operands[0].text)));
    } catch (const Refusal &refusal) {
      throw Refusal(fmt::format("in '{}', {}", name, refusal.what()));
    }
  }

  const std::string &labelName(const std::string &label) {
    if (!labelNames_.contains(label))
      labelNames_[label] = registers.freshName("label_" + label);
    return labelNames_[label];
  }

  std::string jump(const std::string &label) {
    loops_ = loops_ || placedLabels_.contains(label);
    return fmt::format("goto {};", labelName(label));
  }

  std::string code(const Instruction &instruction, const Match &match) {
    const Form &form = *match.form;
    const std::vector<std::string_view> types = split(form.operands, ' ');
    const bool hasResult = form.operands.starts_with('=');
    const bool isShared = match.choices.contains('S') && match.choices.at('S') != "global";
    std::vector<std::string> sources(instruction.operands.size());
    for (std::size_t index = hasResult ? 1 : 0; index < sources.size(); ++index) {
      if (types[index].starts_with('[')) {
        sources[index] =
            registers.address(instruction.operands[index], isShared || types[index] == "[shared]");
      } else {
        const Type type = typeIn(match, types[index]);
        sources[index] = flushed(match, type, registers.read(instruction.operands[index], type));
      }
    }
    std::string value = expand(form.code, match, sources, carry_);
    if (!hasResult)
      return value + ";";

    const Type type = typeIn(match, types[0].substr(1));
    value = flushed(match, type, value);
    if (match.choices.contains('C'))
      value = fmt::format("ptx::saturate<{}>({})", type.spelling, value);
    const Operand &destination = instruction.operands[0];
    const bool isPair = destination.kind == Operand::Kind::Pair && !form.predicate.empty();
    if (!isPair && type.elements == 1)
      return registers.write(destination, type, value) + ";";
    if (!isPair && (destination.kind != Operand::Kind::Vector || destination.parts.size() != type.elements))
      throw Refusal("the destination has the wrong form");

    // Every source is read before any destination is written.
    if (result_.empty())
      result_ = registers.freshName("result");
    std::string block = fmt::format("{{ const auto {} = {}; ", result_, value);
    if (isPair)
      return block +
             registers.write(destination.parts[1], *typeNamed("pred"),
                             expand(form.predicate, match, sources, carry_)) +
             "; " + registers.write(destination.parts[0], type, result_) + "; }";
    for (std::size_t index = 0; index < type.elements; ++index)
      if (destination.parts[index].text != "_")
        block +=
            registers.write(destination.parts[index], type, fmt::format("{}[{}]", result_, index)) + "; ";
    return block + "}";
  }

  std::string carry_;
  std::string result_;
  std::map<std::string, std::string> labelNames_;
  Names placedLabels_;
  bool loops_ = false;
  std::string waitsWith_;
};

std::string qualified(std::string_view code) { return replaceAll(code, "ptx::", "hipshift::ptx::"); }

/// The text around the placeholders, if each stands once and in order.
std::optional<std::vector<std::string>> gapsIn(std::string_view code, std::size_t operands) {
  const std::vector<std::string_view> pieces = split(code, '`');
  if (pieces.size() != 2 * operands + 1)
    return std::nullopt;
  std::vector<std::string> gaps = {std::string(pieces[0])};
  for (std::size_t index = 0; index < operands; ++index) {
    if (pieces[2 * index + 1] != std::to_string(index))
      return std::nullopt;
    gaps.emplace_back(pieces[2 * index + 2]);
  }
  return gaps;
}

/// Parameters give the statement registers of its own: inputs are copied in before it, and outputs out after.
std::string asLambda(const Body &body, std::size_t operands, bool capturesCarry) {
  std::string code = fmt::format("[{}]({}) {{\n", capturesCarry ? "&" : "",
                                 qualified(join(body.registers.parameters(), ", ")));
  const bool abbreviates = body.lines.size() > 1 && contains(join(body.lines, ""), "ptx::");
  if (abbreviates)
    code += "  namespace ptx = hipshift::ptx;\n";
  for (const std::string &line : body.lines)
    code += "  " + (abbreviates ? line : qualified(line)) + "\n";
  code += "}(";
  for (std::size_t index = 0; index < operands; ++index)
    code += (index > 0 ? ", " : "") + placeholder(index);
  return code + ")";
}

} // namespace

CarryUse carryUse(const std::vector<Statement> &statements) {
  CarryUse use;
  bool &isSet = use.alwaysSets;
  // The guard under which the carry is set, for as long as nothing can have changed that predicate.
  Operand setUnder;
  std::optional<bool> wasSetAtFirstBranch;
  for (const Statement &statement : statements) {
    if (std::holds_alternative<Label>(statement))
      isSet = wasSetAtFirstBranch.value_or(isSet);
    const auto *instruction = std::get_if<Instruction>(&statement);
    if (instruction == nullptr || instruction->guard != setUnder)
      setUnder = {};
    if (instruction == nullptr)
      continue;
    if (instruction->opcode == "bra" && !wasSetAtFirstBranch)
      wasSetAtFirstBranch = isSet;
    const bool reads = isOneOf(instruction->opcode, {"addc", "subc", "madc"});
    use.needs = use.needs || (reads && !isSet && setUnder.text.empty());
    if (std::ranges::count(instruction->modifiers, "cc") > 0) {
      use.sets = true;
      isSet = isSet || instruction->guard.text.empty();
      setUnder = instruction->guard;
    } else if (!reads) {
      setUnder = {};
    }
  }
  return use;
}

std::vector<std::string> translate(const AsmStatement &statement, const Surroundings &surroundings) {
  const std::vector<std::string_view> words = lex(statement.text);
  if (!statement.unreadable.empty())
    throw Refusal(words.empty() ? statement.unreadable
                                : fmt::format("at '{}', {}", printable(words[0]), statement.unreadable));
  const std::vector<Statement> statements = parse(statement.text);
  if (surroundings.carry.empty() && carryUse(statements).needs)
    throw Refusal("it reads a carry that nothing holds");

  const std::size_t operands = statement.operands.size();
  std::optional<std::vector<std::string>> gaps;
  const Body direct(statement, statements, surroundings, true);
  if (direct.lines.size() == 1 && !direct.registers.wroteInput() && !direct.lines[0].starts_with("if (") &&
      direct.lines[0].ends_with(';') && !direct.lines[0].ends_with(":;"))
    gaps = gapsIn(qualified(direct.lines[0].substr(0, direct.lines[0].size() - 1)), operands);
  if (!gaps)
    gaps = gapsIn(
        asLambda(Body(statement, statements, surroundings, false), operands, !surroundings.carry.empty()),
        operands);

  for (const std::string &gap : *gaps) {
    const std::string code = replaceAll(replaceAll(gap, "::", " "), ".", " ");
    for (const std::string_view word : lex(code))
      if (surroundings.taken.contains(word))
        throw Refusal(fmt::format("the macro's parameter '{}' is a name that the translation needs", word));
  }
  return *gaps;
}

} // namespace hipshift::ptx
