#pragma once

#include "lib/buildfile/read/make/syntax.h"
#include "lib/support/files.h"

#include <map>
#include <utility>

namespace hipshift::buildfile::make {

/// Make's variables and functions. Nothing is run: what a shell would print is `unknownText`, and so is an
/// expansion that goes too deep or grows too long.
class Variables {
public:
  /// Make's own defaults, for a run in `folder`.
  explicit Variables(fs::path folder);

  void assign(const std::string &name, std::string_view operation, std::string_view value);
  void set(const std::string &name, std::string value) { byName_[name] = {std::move(value), false}; }
  /// As on the command line, after which assignments leave it alone.
  void fix(const std::string &name, std::string value);
  [[nodiscard]] bool isDefined(std::string_view name) const { return byName_.contains(name); }
  [[nodiscard]] std::vector<std::string> names() const;

  std::string expand(std::string_view text);
  std::string valueOf(std::string_view name);
  /// The words of an expansion, as the shell passes them on.
  std::vector<std::string> expandToArguments(std::string_view text);

  /// The texts that `$(eval ...)` has produced since the last call, for the caller to read.
  std::vector<std::string> takeEvaluated() { return std::exchange(evaluated_, {}); }

private:
  struct Variable {
    std::string value;
    bool isRecursive = true;
    bool isFixed = false;
  };

  std::string expandReference(std::string_view reference);
  std::string call(const FunctionCall &call);
  std::string expandWith(const std::map<std::string, std::string> &locals, std::string_view text);

  fs::path folder_;
  std::map<std::string, Variable, std::less<>> byName_;
  std::vector<std::string> evaluated_;
  int depth_ = 0;
  std::size_t steps_ = 0;
};

} // namespace hipshift::buildfile::make
