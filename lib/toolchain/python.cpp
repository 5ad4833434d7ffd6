#include "lib/toolchain/python.h"

#include "lib/support/cache.h"
#include "lib/support/error.h"
#include "lib/support/text.h"

namespace hipshift::toolchain {
namespace {

std::optional<fs::path> usersPython() {
  const std::string named = environmentVariable("HIPSHIFT_PYTHON");
  if (named.empty())
    return findProgram("python3");
  // A virtual environment is known by the link's own place, so links stay.
  std::optional<fs::path> found = contains(named, "/") ? fs::absolute(named) : findProgram(named);
  if (!found || !fs::is_regular_file(*found))
    throw badInput("HIPSHIFT_PYTHON is {}, which is not a program", named);
  return found;
}

std::optional<PyTorch> pytorchOf(const fs::path &python) {
  if (!fs::exists(python))
    return std::nullopt;
  const ProcessResult answer = runProcess({.arguments = askPython(python, "describe")});
  PyTorch found{.python = python};
  for (const std::string_view line : splitLines(answer.out)) {
    const std::string_view key = split(line, ' ').front();
    const std::string value(trim(line.substr(key.size())));
    if (key == "version")
      found.version = value;
    else if (key == "standard")
      found.standard = value;
    else if (key == "cmake")
      found.cmakePrefix = value;
    else if (key == "vendor")
      found.isForRocm = value == "rocm";
    else if (key == "include")
      found.includeFolders.emplace_back(value);
  }
  return answer.succeeded() ? std::optional(found) : std::nullopt;
}

} // namespace

fs::path findPython() {
  const std::optional<fs::path> python = usersPython();
  return python ? *python
                : throw inconclusive(
                      "this project builds with Python, and no python3 is on PATH: install it, or "
                      "name it in HIPSHIFT_PYTHON");
}

Arguments askPython(const fs::path &python, const std::string &action) {
  return {python, "-B", installedPath("share/hipshift/rules/python/ask_python.py"), action};
}

fs::path pytorchHeaderCache() { return cacheFolder() / "pytorch-headers"; }

const std::optional<PyTorch> &PyTorch::findIfAny() {
  static const std::optional<PyTorch> found = [] {
    const std::optional<PyTorch> users = pytorchOf(usersPython().value_or(""));
    return users || !environmentVariable("HIPSHIFT_PYTHON").empty()
               ? users
               : pytorchOf(cacheFolder() / "pytorch/bin/python3");
  }();
  return found;
}

const PyTorch &PyTorch::find() {
  const std::optional<PyTorch> &found = findIfAny();
  return found ? *found
               : throw inconclusive("this project needs PyTorch and setuptools, which {} lacks. {}",
                                    usersPython().value_or("this machine").string(), howToGetPyTorch);
}

fs::path PyTorch::addedHeaders(const std::string &vendor) const {
  const ProcessResult answer =
      runProcess({.arguments = askPython(python, "headers") + Arguments{vendor, pytorchHeaderCache()}});
  if (!answer.succeeded() || answer.out.empty())
    throw inconclusive("the headers of PyTorch {} could not be prepared for {}: {}", version, vendor,
                       answer.err);
  return splitLines(answer.out).back();
}

} // namespace hipshift::toolchain
