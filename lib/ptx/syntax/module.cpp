#include "lib/ptx/syntax/module.h"

#include "lib/ptx/syntax/reader.h"
#include "lib/support/text.h"

namespace hipshift::ptx {
namespace {

bool isSpace(std::string_view word) {
  return isOneOf(word, {"reg", "param", "global", "const", "shared", "local", "tex"});
}

void skipStatement(Reader &reader) {
  reader.textBefore(';');
  reader.take();
}

/// What stands before the names of a declaration.
Variable readAttributes(Reader &reader) {
  Variable variable;
  reader.subject = reader.peek();
  bool describesTarget = false;
  while (reader.peek().starts_with('.'))
    for (const std::string_view word : split(reader.take().substr(1), '.')) {
      // After .ptr come the space and the alignment of what the parameter points to.
      describesTarget = describesTarget || word == "ptr";
      if (word == "align") {
        const std::uint64_t alignment = reader.integer();
        variable.alignment = describesTarget ? variable.alignment : alignment;
      } else if (word == "attribute") {
        reader.expect("(");
        variable.isManaged = contains(reader.textBefore(')'), ".managed");
        reader.expect(")");
      } else if (isOneOf(word, {"v2", "v4", "v8"})) {
        variable.elements = word[1] - '0';
      } else if (!describesTarget) {
        (isSpace(word) ? variable.space : variable.type) = word;
      }
    }
  return variable;
}

Variable readDeclarator(Reader &reader, Variable variable) {
  variable.name = reader.name();
  if (reader.accept("<")) {
    variable.range = reader.integer();
    reader.expect(">");
  }
  while (reader.accept("[")) {
    variable.elements *= reader.peek() == "]" ? 0 : reader.integer();
    reader.expect("]");
  }
  if (reader.accept("="))
    variable.initialiser = reader.textBefore(';');
  return variable;
}

template <class Element> void readVariables(Reader &reader, Linkage linkage, std::vector<Element> &into) {
  Variable common = readAttributes(reader);
  common.linkage = linkage;
  do
    into.emplace_back(readDeclarator(reader, common));
  while (reader.accept(","));
  reader.expect(";");
}

std::vector<Variable> readParameters(Reader &reader) {
  std::vector<Variable> parameters;
  if (!reader.accept("("))
    return parameters;
  while (!reader.accept(")")) {
    if (!parameters.empty())
      reader.expect(",");
    parameters.push_back(readDeclarator(reader, readAttributes(reader)));
  }
  return parameters;
}

void readFunction(Reader &reader, Linkage linkage, Module &module) {
  Function function{.isKernel = reader.take() == ".entry", .linkage = linkage};
  function.results = readParameters(reader);
  reader.subject = function.name = reader.name();
  function.parameters = readParameters(reader);
  while (reader.peek().starts_with('.')) {
    const std::string_view directive = reader.take();
    std::uint64_t product = 1;
    for (bool more = reader.isAtNumber(); more; more = reader.accept(","))
      product *= reader.integer();
    if (directive == ".maxntid" || directive == ".reqntid")
      function.mostThreads = product;
    else if (directive == ".pragma")
      skipStatement(reader);
  }
  if (reader.accept(";"))
    return;
  reader.expect("{");
  function.body = reader.textBefore('}');
  reader.expect("}");
  module.functions.push_back(std::move(function));
}

Linkage readLinkage(Reader &reader) {
  if (reader.accept(".visible"))
    return Linkage::Visible;
  if (reader.accept(".weak") || reader.accept(".common"))
    return Linkage::Weak;
  return reader.accept(".extern") ? Linkage::External : Linkage::Local;
}

void readDirective(Reader &reader, Module &module) {
  reader.subject = reader.peek();
  if (reader.accept(".version") || reader.accept(".address_size")) {
    reader.take();
  } else if (reader.accept(".target")) {
    module.target = reader.name();
    while (reader.accept(","))
      reader.name();
  } else if (reader.accept(".file")) {
    const std::uint64_t number = reader.integer();
    module.files[number] = replaceAll(reader.take(), "\"", "");
    while (reader.accept(","))
      reader.integer();
  } else if (reader.accept(".section")) {
    reader.take();
    reader.expect("{");
    reader.textBefore('}');
    reader.expect("}");
  } else if (reader.accept(".pragma")) {
    skipStatement(reader);
  } else if (const Linkage linkage = readLinkage(reader); isOneOf(reader.peek(), {".entry", ".func"})) {
    readFunction(reader, linkage, module);
  } else {
    readVariables(reader, linkage, module.variables);
  }
}

InitialValue readInitialValue(Reader &reader) {
  InitialValue value;
  if (!reader.isAtName()) {
    const Operand number = reader.scalar();
    if (!reader.accept("("))
      return {.kind = number.kind, .bits = number.bits};
    value = readInitialValue(reader);
    value.mask = number.bits;
    reader.expect(")");
    return value;
  }
  value.symbol = reader.take();
  if (value.symbol == "generic" && reader.accept("(")) {
    value.symbol = reader.take();
    reader.expect(")");
  }
  if (reader.accept("+") || reader.peek() == "-")
    value.bits = reader.scalar().bits;
  return value;
}

SourceLine readSourceLine(Reader &reader) {
  const auto position = [&] { return SourcePosition{reader.integer(), reader.integer(), reader.integer()}; };
  SourceLine line{position()};
  while (reader.accept(",")) {
    if (reader.name() == "inlined_at") {
      line.inlinedAt = position();
      continue;
    }
    reader.take();
    if (reader.accept("+"))
      reader.integer();
  }
  return line;
}

void readLabelled(Reader &reader, std::vector<BodyStatement> &statements) {
  std::string name = reader.name();
  reader.take();
  if (reader.accept(".branchtargets")) {
    BranchTargets targets{std::move(name), {reader.name()}};
    while (reader.accept(","))
      targets.labels.push_back(reader.name());
    statements.emplace_back(std::move(targets));
  } else if (isOneOf(reader.peek(), {".callprototype", ".calltargets"})) {
    skipStatement(reader);
  } else {
    statements.emplace_back(Label{std::move(name)});
  }
}

void readStatement(Reader &reader, std::vector<BodyStatement> &statements) {
  if (reader.accept(";"))
    return;
  if (reader.peek() == "{" || reader.peek() == "}")
    statements.emplace_back(reader.take() == "{" ? Brace::Open : Brace::Close);
  else if (reader.accept(".loc"))
    statements.emplace_back(readSourceLine(reader));
  else if (reader.accept(".pragma"))
    skipStatement(reader);
  else if (reader.peek().starts_with('.'))
    readVariables(reader, Linkage::Local, statements);
  else if (reader.peekSecond() == ":")
    readLabelled(reader, statements);
  else
    statements.emplace_back(reader.instruction());
}

} // namespace

Module parseModule(std::string_view text) {
  Module module;
  for (Reader reader(text); !reader.peek().empty();)
    readDirective(reader, module);
  return module;
}

std::vector<InitialValue> parseInitialiser(std::string_view text) {
  std::vector<InitialValue> values;
  for (Reader reader(text); !reader.peek().empty();)
    if (!reader.accept("{") && !reader.accept("}") && !reader.accept(","))
      values.push_back(readInitialValue(reader));
  return values;
}

std::vector<BodyStatement> parseBody(std::string_view text) {
  std::vector<BodyStatement> statements;
  for (Reader reader(text); !reader.peek().empty();) {
    try {
      readStatement(reader, statements);
    } catch (const Refusal &refusal) {
      statements.emplace_back(Unreadable{refusal.what()});
      skipStatement(reader);
    }
  }
  return statements;
}

} // namespace hipshift::ptx
