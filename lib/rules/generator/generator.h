#pragma once

#include <map>
#include <string>

namespace hipshift {

/// The text of each file of rules/generated/, by its name, made from the installed CUDA and ROCm headers.
std::map<std::string, std::string> generateRuleFiles();

} // namespace hipshift
