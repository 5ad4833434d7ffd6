#include "verify/run/runner/written_files.h"

#include "lib/support/text.h"
#include "verify/trace/trace_events.h"

namespace hipshift::run {

namespace variable = trace::variable;

Listing surveyFiles(const fs::path &folder) {
  Listing files;
  std::error_code failure;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, failure),
       end;
       !failure && entry != end; entry.increment(failure)) {
    std::error_code vanished;
    if (entry->path().filename().string().starts_with('.'))
      entry.disable_recursion_pending();
    else if (entry->is_regular_file(vanished))
      files[entry->path()] = {entry->file_size(vanished), entry->last_write_time(vanished)};
  }
  return files;
}

void preload(Command &command, const std::string &library) {
  const auto [loaded, isNew] =
      command.environment.try_emplace("LD_PRELOAD", environmentVariable("LD_PRELOAD"));
  loaded->second = std::string(trim(loaded->second + " " + library));
}

Overlay::Overlay(Command &command, const std::string &library, const fs::path &openFolder, bool hasLauncher) {
  preload(command, library);
  command.environment[variable::overlay] = fs::canonical(folder_.path());
  if (!openFolder.empty())
    command.environment[variable::openFolders] += fs::canonical(openFolder).string() + "\n";
  fs::create_directory(folder_.path() / "ranks");
  if (hasLauncher && !command.attached)
    command.environment[variable::rankOutput] = folder_.path() / "ranks";
}

void Overlay::addRankOutput(ProcessResult &result) const {
  std::multimap<unsigned long, fs::path> files;
  for (const fs::path &file : fs::directory_iterator(folder_.path() / "ranks"))
    files.emplace(std::strtoul(file.filename().c_str(), nullptr, 10), file);
  for (const auto &[rank, file] : files) {
    std::string &text = file.extension() == ".out" ? result.out : result.err;
    if (text.size() + fs::file_size(file) > Command().outputBytesAllowed)
      result.ending = Ending::TooMuchOutput;
    else
      text += readFile(file);
  }
}

std::map<fs::path, fs::path> Overlay::files() const {
  const fs::path written = folder_.path() / trace::writtenFiles;
  std::map<fs::path, fs::path> found;
  std::error_code none;
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator(written, none))
    if (entry.is_regular_file())
      found["/" / entry.path().lexically_relative(written)] = entry.path();
  return found;
}

} // namespace hipshift::run
