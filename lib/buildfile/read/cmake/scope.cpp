#include "lib/buildfile/read/cmake/scope.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/support/text.h"

namespace hipshift::buildfile::cmake {
namespace {

using Reach = Scope::Reach;

constexpr std::size_t longestValue = std::size_t{1} << 20;

Reach opposite(Reach reach) {
  if (reach == Reach::Perhaps)
    return reach;
  return reach == Reach::Never ? Reach::Always : Reach::Never;
}

} // namespace

Scope Scope::of(const fs::path &file, const fs::path &root) {
  Scope scope;
  scope.variables_ = {{"CMAKE_SOURCE_DIR", root},
                      {"PROJECT_SOURCE_DIR", root},
                      {"UNIX", "ON"},
                      {"WIN32", ""},
                      {"MSVC", ""},
                      {"APPLE", ""},
                      {"CMAKE_CXX_FLAGS", ""},
                      {"CMAKE_CUDA_FLAGS", ""},
                      {"CUDA_NVCC_FLAGS", ""}};
  fs::path folder = root;
  for (const fs::path &part : file.lexically_relative(root)) {
    if (const fs::path above = folder / "CMakeLists.txt"; above != file && fs::is_regular_file(above)) {
      scope.enter(above);
      const std::string text = readBuildFile(above);
      for (const Invocation &command : parse(text).commands)
        scope.follow(command);
    }
    folder /= part;
  }
  scope.enter(file);
  return scope;
}

void Scope::enter(const fs::path &file) {
  blocks_.clear();
  variables_["CMAKE_CURRENT_LIST_DIR"] = file.parent_path();
  // Which folder includes a module is not known.
  variables_["CMAKE_CURRENT_SOURCE_DIR"] =
      file.filename() == "CMakeLists.txt" ? file.parent_path().string() : std::string{unknownText};
}

void Scope::follow(const Invocation &command) {
  followBlocks(command);
  if (reach() == Reach::Never || command.arguments.empty())
    return;
  const std::string name = expand(command[0]);
  // A definition that the build may not make would have the wrong code parsed.
  if (reach() == Reach::Perhaps && (name.ends_with("_FLAGS") || command[1].ends_with("_FLAGS")) &&
      contains(command.whole.text, "-D"))
    return;
  if (command.name == "project") {
    variables_["PROJECT_NAME"] = name;
    variables_["PROJECT_SOURCE_DIR"] = variables_[name + "_SOURCE_DIR"] =
        variables_["CMAKE_CURRENT_SOURCE_DIR"];
  } else if (command.name == "option") {
    variables_.emplace(name, expand(command[2]));
  } else if (command.name == "set") {
    std::vector<std::string> values = items(command, 1);
    values.erase(std::ranges::find(values, "CACHE"), values.end());
    variables_[name] = join(values, ";");
  } else if (command.name == "list" && name == "APPEND") {
    variables_[expand(command[1])] += ";" + join(items(command, 2), ";");
  } else if (command.name == "string" && name == "APPEND") {
    variables_[expand(command[1])] += join(items(command, 2), "");
  }
}

void Scope::followBlocks(const Invocation &command) {
  if (isOneOf(command.name, {"if", "function", "macro", "foreach", "while"}))
    blocks_.emplace_back();
  if (blocks_.empty())
    return;
  if (isOneOf(command.name, {"endif", "endfunction", "endmacro", "endforeach", "endwhile"})) {
    blocks_.pop_back();
  } else if (isOneOf(command.name, {"if", "elseif", "else"})) {
    Block &block = blocks_.back();
    const Reach condition = command.name == "else" ? Reach::Always : evaluate(command);
    block.current = std::min(condition, opposite(block.earlier));
    block.earlier = std::max(block.earlier, condition);
  }
}

Reach Scope::evaluate(const Invocation &condition) const {
  Reach all = Reach::Always;
  for (std::size_t index = 0; index < condition.arguments.size(); index += 2) {
    const bool isNegated = condition[index] == "NOT";
    const auto variable = variables_.find(condition[isNegated ? ++index : index]);
    if (!isOneOf(condition[index + 1], {"", "AND"}) || condition.has("OR"))
      return std::min(all, Reach::Perhaps);
    Reach term = Reach::Perhaps;
    if (variable != variables_.end() && isKnown(variable->second))
      term = isOneOf(toLower(variable->second), {"", "0", "off", "no", "false", "n"}) ? Reach::Never
                                                                                      : Reach::Always;
    all = std::min(all, isNegated ? opposite(term) : term);
  }
  return all;
}

Reach Scope::reach() const {
  return blocks_.empty() ? Reach::Always : std::ranges::min(blocks_, {}, &Block::current).current;
}

std::string Scope::expand(std::string_view text) const {
  std::string result;
  for (std::size_t index = 0; index < text.size();) {
    const std::size_t end = referenceEnd(text, index);
    if (end > index) {
      const auto found = variables_.find(text.substr(index + 2, end - index - 3));
      const bool fits = found != variables_.end() && result.size() + found->second.size() <= longestValue;
      result += fits ? found->second : std::string{unknownText};
    } else {
      result += text.substr(index).starts_with("$ENV{") ? unknownText : text[index];
    }
    index = std::max(end, index + 1);
  }
  return result;
}

std::vector<std::string> Scope::items(const Invocation &command, std::size_t first) const {
  std::vector<std::string> all;
  for (std::size_t index = first; index < command.arguments.size(); ++index) {
    const std::string expanded = expand(command[index]);
    for (const std::string_view item : split(expanded, ';'))
      if (!item.empty())
        all.emplace_back(item);
  }
  return all;
}

fs::path Scope::pathOf(const std::string &item) const {
  const fs::path path = (fs::path(variables_.at("CMAKE_CURRENT_SOURCE_DIR")) / item).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

} // namespace hipshift::buildfile::cmake
