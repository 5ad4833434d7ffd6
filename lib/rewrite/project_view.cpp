#include "lib/rewrite/project_view.h"

#include "lib/project/units.h"

namespace hipshift {

ProjectView::ProjectView(const Project &project, const ProjectFacts &facts, const RuleSet &rules)
    : project(project), facts(facts), rules(rules), alreadyHip_(project.sources.size()) {
  std::vector<bool> reached(project.sources.size());
  for (const std::size_t unit : project.units()) {
    const bool isHip = isWrittenInHip(project, unit, rules);
    for (const std::size_t source : project.reachableFrom(unit)) {
      alreadyHip_[source] = isHip && (!reached[source] || alreadyHip_[source]);
      reached[source] = true;
    }
  }
  for (std::size_t source = 0; source < reached.size(); ++source)
    if (!reached[source])
      alreadyHip_[source] = isWrittenInHip(project, source, rules);
}

} // namespace hipshift
