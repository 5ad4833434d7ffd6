#pragma once

#include "lib/project/project.h"

namespace hipshift::project {

std::vector<LevelTest> findLevelTests(const Project &project);

/// The compute capabilities for a port, the best first, of which no two choose the same code. They are those
/// that the build asks for, from the highest. If it names none, the first is the lowest at which no code is
/// dropped. None of the others has less work to do than the first.
std::vector<int> levelsToTry(const Project &project);

} // namespace hipshift::project
