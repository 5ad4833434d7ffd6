#include "lib/rewrite/project_view.h"

#include "lib/project/units.h"

namespace hipshift::rewrite {

ProjectView::ProjectView(const project::Project &project, const frontend::ProjectFacts &facts,
                         const rules::RuleSet &rules, int level)
    : project(project), facts(facts), rules(rules), level(level), alreadyHip_(project.sources.size()) {
  std::vector<bool> reached(project.sources.size());
  for (const std::size_t unit : project.units()) {
    const bool isHip = project.sources[unit].isWrittenInHip;
    for (const std::size_t source : project.reachableFrom(unit)) {
      alreadyHip_[source] = isHip && (!reached[source] || alreadyHip_[source]);
      reached[source] = true;
    }
  }
  for (std::size_t source = 0; source < reached.size(); ++source)
    if (!reached[source])
      alreadyHip_[source] = project.sources[source].isWrittenInHip;
}

} // namespace hipshift::rewrite
