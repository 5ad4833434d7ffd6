#include "lib/project/listing.h"

#include "lib/cache/cached_result.h"

namespace hipshift::project {

std::string listingOf(const Project &project) {
  std::string names;
  for (const SourceFile &source : project.sources)
    names.append(source.relative.native()) += '\0';
  return cache::fingerprint(names);
}

} // namespace hipshift::project
