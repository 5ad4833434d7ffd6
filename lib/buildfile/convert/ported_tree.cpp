#include "lib/buildfile/convert/ported_tree.h"

#include "lib/project/units.h"
#include "lib/support/paths.h"
#include "lib/support/text.h"

namespace hipshift::buildfile {
namespace {

bool containsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

bool callsRuntimeAsStatement(const source::TokenizedText &tokens) {
  for (source::TokenIndex index = 1; index < tokens.size(); ++index)
    if (const rules::Rule *rule =
            tokens[index + 1] == "(" && isOneOf(tokens[index - 1].text, {";", "{", "}", ")", "else"})
                ? rules::builtInRules().name(tokens[index].text)
                : nullptr;
        rule != nullptr && tokens[index].text.starts_with("cu") &&
        isOneOf(rule->library, {"runtime", "driver"}))
      return true;
  return false;
}

} // namespace

PortedTree::PortedTree(const project::Project &project, const PortedSources &sources)
    : project_(project), sources_(sources), needsCxx17_(sources.needsSupportHeaders) {
  for (const project::SourceFile &source : project.sources) {
    discardsStatuses_.push_back(source.showsCuda && callsRuntimeAsStatement(*source.tokens));
    if (!holds(source.path))
      outside_.push_back(&source);
    for (const project::Include &include : source.includes)
      needsCxx17_ = needsCxx17_ || isOneOf(split(include.spelling, '/').front(), {"thrust", "cub", "hipcub"});
  }
}

bool PortedTree::holds(const fs::path &path) const { return liesIn(path.lexically_normal(), project_.root); }

std::optional<fs::path> PortedTree::placeOfOutsideFile(const fs::path &file) const {
  std::error_code missing;
  const std::optional<std::size_t> source = project_.sourceAt(fs::canonical(file, missing));
  return source ? std::optional(root() / project_.sources[*source].relative) : std::nullopt;
}

bool PortedTree::tookHeadersFrom(const fs::path &folder) const {
  std::error_code missing;
  const fs::path real = fs::canonical(folder, missing);
  return !missing && std::ranges::any_of(outside_, [&](const project::SourceFile *source) {
    return liesIn(source->path, real);
  });
}

std::vector<std::size_t> PortedTree::unitsAt(const fs::path &path) const {
  const std::string name = path.lexically_normal();
  if (const std::optional<std::size_t> source = project_.sourceAt(name))
    return {*source};
  if (isKnown(name))
    return {};
  const std::vector<std::string_view> parts = split(name, unknownText);
  std::vector<std::size_t> units = project_.units();
  std::erase_if(units, [&](std::size_t unit) {
    const std::string &candidate = project_.sources[unit].path.native();
    return !candidate.starts_with(parts.front()) || !candidate.ends_with(parts.back());
  });
  return units;
}

bool PortedTree::isEdited(const fs::path &path) const {
  return std::ranges::any_of(unitsAt(path), [&](std::size_t unit) {
    return std::ranges::any_of(project_.reachableFrom(unit),
                               [&](std::size_t source) { return sources_.files[source].isEdited; });
  });
}

bool PortedTree::includesHip(const fs::path &path) const {
  return std::ranges::any_of(unitsAt(path), [&](std::size_t unit) {
    return std::ranges::any_of(project_.reachableFrom(unit), [&](std::size_t source) {
      return containsAny(sources_.files[source].text,
                         {"<hip", "\"hip/", "hipshift/", "\"hipfft/", "\"hiprand/"});
    });
  });
}

bool PortedTree::discardsStatuses(const fs::path &path) const {
  return std::ranges::any_of(unitsAt(path), [&](std::size_t unit) {
    return std::ranges::any_of(project_.reachableFrom(unit),
                               [&](std::size_t source) { return discardsStatuses_[source]; });
  });
}

bool PortedTree::holdsKernels(const fs::path &path) const {
  return std::ranges::any_of(unitsAt(path),
                             [&](std::size_t unit) { return project::needsGpuCompiler(project_, unit); });
}

} // namespace hipshift::buildfile
