#pragma once

#include "lib/frontend/facts.h"
#include "lib/project/project.h"

#include <memory>
#include <mutex>
#include <typeindex>

namespace hipshift::rewrite {

/// What a pass may know of the whole project while it rewrites one file.
class ProjectView {
public:
  ProjectView(const project::Project &project, const frontend::ProjectFacts &facts,
              const rules::RuleSet &rules, int level);

  const project::Project &project;
  const frontend::ProjectFacts &facts;
  const rules::RuleSet &rules;
  /// The compute capability that the port declares.
  const int level;

  /// Whether only HIP units reach the file. Names that both dialects have then keep HIP's meaning.
  [[nodiscard]] bool isAlreadyHip(std::size_t source) const { return alreadyHip_[source]; }

  /// A pass's own survey of the project, constructed from this view once for all files.
  template <class Survey> const Survey &survey() const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const void> &known = surveys_[typeid(Survey)];
    if (!known)
      known = std::make_shared<Survey>(*this);
    return *static_cast<const Survey *>(known.get());
  }

private:
  std::vector<bool> alreadyHip_;
  mutable std::recursive_mutex mutex_;
  mutable std::map<std::type_index, std::shared_ptr<const void>> surveys_;
};

} // namespace hipshift::rewrite
