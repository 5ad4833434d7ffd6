#include "tools/measure/generated/writer.h"

#include <fmt/format.h>

namespace hipshift::measure {

std::string Writer::spell(const Operation &operation) {
  const bool isStatement = operation.type == "void";
  const std::string name = freshName();
  const std::string body = isStatement ? operation.body : "return " + operation.body + ";";
  const std::string definition =
      fmt::format("__device__ {} {}(State *s, int t) {{ {} }}\n", operation.type, name, body);
  const std::size_t choice = below(8);
  switch (isPlain_ ? 0 : choice) {
  case 1:
    declarations += fmt::format(
        fmt::runtime(isStatement ? "#define {}(s, t) do {{ {} }} while (0)\n" : "#define {}(s, t) ({})\n"),
        name, operation.body);
    break;
  case 2:
    declarations += "inline " + definition;
    break;
  case 3:
    declarations += fmt::format("template <class S, class I> __device__ {} {}(S *s, I t) {{ {} }}\n",
                                operation.type, name, body);
    break;
  case 4:
    declarations += fmt::format("__device__ {} {}(State *s, int t);\n", operation.type, name);
    otherUnit += definition;
    break;
  case 5:
    declarations += fmt::format("struct {} {{ State *s; __device__ {} operator()(int t) const {{ {} }} }};\n",
                                name, operation.type, body);
    return name + "{s}(t)";
  case 6:
    return fmt::format("[&]() -> {} {{ {} }}()", operation.type, body);
  default:
    return isStatement ? "do { " + operation.body + " } while (0)" : "(" + operation.body + ")";
  }
  return name + "(s, t)";
}

std::string Writer::constant(int value) {
  std::string name = freshName();
  const std::string form =
      oneOf({"", "#define {} {}\n", "constexpr int {} = {};\n", "enum {{ {} = {} }};\n"});
  if (form.empty() || isPlain_)
    return std::to_string(value);
  declarations += fmt::format(fmt::runtime(form), name, value);
  return name;
}

std::string Writer::type(const std::string &name) {
  std::string alias = freshName();
  if (below(2) == 0 && !isPlain_ && name.find(' ') == std::string::npos)
    return name;
  declarations += fmt::format("using {} = {};\n", alias, name);
  return alias;
}

} // namespace hipshift::measure
