#include "lib/buildfile/read/make/variables.h"

#include "lib/buildfile/read/make/functions.h"
#include "lib/support/text.h"

namespace hipshift::buildfile::make {
namespace {

constexpr int deepestExpansion = 48;
constexpr std::size_t mostSteps = 100'000;
constexpr std::size_t longestExpansion = std::size_t{1} << 20;

} // namespace

Variables::Variables(fs::path folder) : folder_(std::move(folder)) {
  set("CURDIR", folder_);
  set("PWD", folder_);
  byName_.insert({{"MAKE", {"make"}},
                  {"CC", {"cc"}},
                  {"CXX", {"g++"}},
                  {"AR", {"ar"}},
                  {"RM", {"rm -f"}},
                  {"OUTPUT_OPTION", {"-o $@"}},
                  {"COMPILE.c", {"$(CC) $(CFLAGS) $(CPPFLAGS) -c"}},
                  {"COMPILE.cc", {"$(CXX) $(CXXFLAGS) $(CPPFLAGS) -c"}},
                  {"COMPILE.cpp", {"$(COMPILE.cc)"}},
                  {"LINK.o", {"$(CC) $(LDFLAGS)"}},
                  {"LINK.c", {"$(CC) $(CFLAGS) $(CPPFLAGS) $(LDFLAGS)"}},
                  {"LINK.cc", {"$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(LDFLAGS)"}},
                  {"LINK.cpp", {"$(LINK.cc)"}}});
}

void Variables::assign(const std::string &name, std::string_view operation, std::string_view value) {
  const auto known = byName_.find(name);
  if (known != byName_.end() && known->second.isFixed)
    return;
  if (operation == "+=" && known != byName_.end()) {
    const std::string added = known->second.isRecursive ? std::string(value) : expand(value);
    if (std::string &present = byName_[name].value; present.size() < longestExpansion)
      present += " " + added;
  } else if (operation.starts_with(':')) {
    set(name, expand(value));
  } else if (operation == "!=") {
    set(name, {unknownText});
  } else if (operation != "?=" || known == byName_.end()) {
    byName_[name] = {std::string(value), true};
  }
}

void Variables::fix(const std::string &name, std::string value) {
  byName_[name] = {std::move(value), true, true};
}

std::vector<std::string> Variables::names() const {
  std::vector<std::string> all(byName_.size());
  std::ranges::transform(byName_, all.begin(), [](const auto &entry) { return entry.first; });
  return all;
}

std::string Variables::expand(std::string_view text) {
  if (depth_ == 0)
    steps_ = 0;
  ++steps_;
  if (depth_ >= deepestExpansion || steps_ > mostSteps)
    return {unknownText};
  ++depth_;
  std::string result;
  for (std::size_t index = 0; index < text.size() && result.size() <= longestExpansion;) {
    if (const std::size_t end = referenceEnd(text, index); end > index) {
      result += expandReference(text.substr(index, end - index));
      index = end;
    } else if (text[index] == '$' && index + 1 < text.size()) {
      result += text[index + 1] == '$' ? "$" : valueOf(text.substr(index + 1, 1));
      index += 2;
    } else if (const std::size_t blank = blankAt(text, index); blank > 1) {
      result += ' ';
      index += blank;
    } else {
      result += text[index++];
    }
  }
  --depth_;
  return result.size() > longestExpansion ? std::string{unknownText} : result;
}

std::string Variables::valueOf(std::string_view name) {
  if (name.size() == 2 && contains("@<^*", name.substr(0, 1)))
    return applyFunction(name.back() == 'D' ? "dir" : "notdir", {valueOf(name.substr(0, 1))}, folder_);
  const auto found = byName_.find(name);
  if (found == byName_.end())
    return "";
  // A copy, since a `$(call ...)` inside may replace the variable.
  const Variable variable = found->second;
  return variable.isRecursive ? expand(variable.value) : variable.value;
}

std::vector<std::string> Variables::expandToArguments(std::string_view text) {
  const std::string expanded = expand(text);
  std::vector<std::string> arguments;
  for (const Word &word : shellWords({expanded, 0}))
    arguments.push_back(unquoted(word.text));
  return arguments;
}

std::string Variables::expandReference(std::string_view reference) {
  if (const std::optional<FunctionCall> function = functionCall({reference, 0}))
    return call(*function);
  const std::string inner = expand(reference.substr(2, reference.size() - 3));
  const std::size_t colon = inner.find(':');
  const std::size_t equals = inner.find('=', colon);
  if (equals == std::string::npos)
    return isKnown(inner) ? valueOf(inner) : std::string{unknownText};
  const std::string from = inner.substr(colon + 1, equals - colon - 1);
  const std::string implied = contains(from, "%") ? "" : "%";
  return applyFunction("patsubst",
                       {implied + from, implied + inner.substr(equals + 1), valueOf(inner.substr(0, colon))},
                       folder_);
}

std::string Variables::expandWith(const std::map<std::string, std::string> &locals, std::string_view text) {
  std::vector<decltype(byName_)::node_type> hidden;
  for (const auto &[name, value] : locals) {
    hidden.push_back(byName_.extract(name));
    set(name, value);
  }
  std::string result = expand(text);
  for (const auto &[name, value] : locals)
    byName_.erase(name);
  for (auto &node : hidden)
    byName_.insert(std::move(node));
  return result;
}

std::string Variables::call(const FunctionCall &call) {
  const auto text = [&](std::size_t index) {
    return index < call.arguments.size() ? call.arguments[index].text : "";
  };
  if (call.name == "if")
    return expand(text(trim(expand(text(0))).empty() ? 2 : 1));
  if (call.name == "foreach") {
    std::string results;
    const std::string name(trim(text(0)));
    for (const std::string &item : blankSeparated(expand(text(1))))
      if (results.size() <= longestExpansion)
        results += expandWith({{name, item}}, text(2)) + " ";
    return results;
  }
  std::vector<std::string> arguments;
  for (const Word &argument : call.arguments) {
    arguments.push_back(expand(argument.text));
    if ((call.name == "or" && !trim(arguments.back()).empty()) ||
        (call.name == "and" && trim(arguments.back()).empty()))
      break;
  }
  if (call.name == "or" || call.name == "and")
    return std::string(trim(arguments.back()));
  if (call.name == "eval") {
    evaluated_.push_back(arguments.front());
    return "";
  }
  if (call.name == "origin")
    return isOneOf(arguments.front(), {"CC", "CXX"}) ? "default"
           : isDefined(arguments.front())            ? "file"
                                                     : "undefined";
  if (call.name == "call") {
    std::map<std::string, std::string> locals;
    for (std::size_t index = 1; index < arguments.size(); ++index)
      locals[std::to_string(index)] = arguments[index];
    return expandWith(locals, "$(" + std::string(trim(arguments.front())) + ")");
  }
  return applyFunction(call.name, std::move(arguments), folder_);
}

} // namespace hipshift::buildfile::make
