#include "lib/port/keep/generated_headers.h"

#include "lib/project/kept_tree.h"
#include "lib/project/pytorch.h"
#include "lib/project/units.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::port {
namespace {

using project::Include;
using source::Edit;

constexpr std::string_view notice = "/* Written by `hipshift port --keep-cuda`, which replaces it. */\n";
constexpr std::string_view runtimeInclude = "#include <hip/hip_runtime.h>";

constexpr std::string_view rocmForPyTorch = "#ifndef USE_ROCM\n#define USE_ROCM 1\n#endif\n";

constexpr std::string_view namesOff =
    R"(/* ROCm's headers must see HIP's own names. Pairs of this and names_on.h nest. */
#pragma push_macro("HIPSHIFT_NAMES_WERE_OFF")
#ifdef HIPSHIFT_NAMES_ARE_OFF
#define HIPSHIFT_NAMES_WERE_OFF
#elif defined(HIPSHIFT_NAMES_WERE_ON)
{}#endif
#define HIPSHIFT_NAMES_ARE_OFF
)";
constexpr std::string_view namesOn = R"(#ifndef HIPSHIFT_NAMES_WERE_OFF
#undef HIPSHIFT_NAMES_ARE_OFF
#define HIPSHIFT_NAMES_WERE_ON
{}#include "cuda_names.h"
#endif
#pragma pop_macro("HIPSHIFT_NAMES_WERE_OFF")
)";

/// Their code is written for HIP's names and wavefronts, so it must not see the macros.
bool isWrittenForHip(std::string_view spelling) {
  const std::string_view folder = split(spelling, '/').front();
  return folder != spelling && !contains(spelling, "..") && folder != project::supportFolder &&
         (isOneOf(folder, {"thrust", "Eigen", "eigen3", "unsupported", "glm"}) || folder.starts_with("hip") ||
          folder.starts_with("roc"));
}

/// Lines of a generated header, each for the least able compiler that needs it. Quoted names are those of
/// support headers.
class Lines {
public:
  void add(const std::string &line, Reader reader) {
    Reader &least = readers_.try_emplace(line, reader).first->second;
    least = std::min(least, reader);
  }

  [[nodiscard]] bool has(const std::string &line) const { return readers_.contains(line); }

  [[nodiscard]] std::string text(const std::string &toSupportFolder) const {
    std::map<Reader, std::string> parts;
    for (const auto &[line, reader] : readers_)
      parts[reader] +=
          (line.starts_with("#include") ? replaceAll(line, " \"", " \"" + toSupportFolder) : line) + "\n";
    std::string text = parts[Reader::C];
    // The project may include CUDA's headers within extern "C".
    for (const auto &[reader, macro] : {std::pair{Reader::Cxx, "__cplusplus"}, {Reader::Gpu, "__HIPCC__"}})
      if (!parts[reader].empty())
        text += fmt::format("#ifdef {}\nextern \"C++\" {{\n{}}}\n#endif\n", macro, parts[reader]);
    return text;
  }

private:
  std::map<std::string, Reader> readers_;
};

struct Forwarder {
  /// The header of ROCm's or the support header that it includes, in brackets or quotes.
  std::string target;
  Lines lines{};
  bool isPyTorchs = false;
};

class HeaderPlan {
public:
  HeaderPlan(const project::Project &project, const rules::RuleSet &rules,
             const std::map<fs::path, std::string> &supportHeaders, NameMacros macros)
      : project_(project), rules_(rules), supportHeaders_(supportHeaders), macros_(std::move(macros)) {}

  void takeIncludes(KeptFile &file) {
    const source::TokenizedText &tokens = *file.source->tokens;
    for (const Include &include : file.source->includes) {
      if (include.source || !file.isServed || file.isVendored || file.isForNvidiaOnly(include.token))
        continue;
      const auto edit = std::ranges::find_if(file.edits, [&](const Edit &made) {
        return made.begin <= tokens[include.token].offset && made.end > tokens[include.token].offset;
      });
      const std::string spelling(include.spelling);
      if (project::isPyTorchHeader(include)) {
        takePyTorchHeader(spelling);
      } else if (edit != file.edits.end() && canForward(include, rules_)) {
        const std::string hip =
            edit->text.empty() ? rules_.header(spelling)->hip : edit->text.substr(1, edit->text.size() - 2);
        const fs::path path(hip);
        forwarders_.try_emplace(spelling, Forwarder{path.parent_path().filename() == project::supportFolder
                                                        ? '"' + path.filename().string() + '"'
                                                        : '<' + hip + '>'});
        file.edits.erase(edit);
        if (isRenamedByPyTorch())
          surviveRenaming(spelling, file.reader);
      } else if (edit == file.edits.end() && (isWrittenForHip(spelling) || canForward(include, rules_))) {
        forwarders_.try_emplace(spelling, Forwarder{'<' + spelling + '>'});
      }
    }
  }

  /// Other libraries have a namespace `cuda` within their own, which a macro would break and an alias does
  /// not.
  void takeNamespace(std::vector<KeptFile> &files) {
    const auto isQualification = [](const Edit &edit) { return edit.text == "hipshift::cuda"; };
    for (const KeptFile &file : files) {
      std::ptrdiff_t uses = 0;
      for (source::TokenIndex index = 0; index < file.source->tokens->size(); ++index)
        uses += (*file.source->tokens)[index] == "cuda" ? 1 : 0;
      if (!file.ported->isSetAside && uses != std::ranges::count_if(file.edits, isQualification))
        return;
    }
    for (KeptFile &file : files)
      if (file.isServed && std::erase_if(file.edits, isQualification) > 0)
        common_.add("namespace hipshift::cuda {}\nnamespace cuda = hipshift::cuda;", file.reader);
  }

  void takeHeading(std::size_t index, KeptFile &file) {
    const auto heading = std::ranges::find(file.edits, file.ported->heading, &Edit::text);
    if (file.ported->heading.empty() || heading == file.edits.end() || !file.isServed)
      return;
    heading->text.clear();
    for (const std::string_view line : splitLines(file.ported->heading))
      if (line != runtimeInclude && !takeLine(index, file, line))
        heading->text.append(line).append(file.source->tokens->lineEnd());
    if (heading->text.empty())
      file.edits.erase(heading);
  }

  [[nodiscard]] std::map<fs::path, std::string> headers() const {
    const fs::path folder = project::supportFolder;
    std::string definitions;
    std::string off;
    std::string on;
    for (const auto &[name, text] : macros_) {
      definitions += fmt::format("#define {} {}\n", name, text);
      off += fmt::format("#pragma pop_macro(\"{}\")\n", name);
      on += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
    }
    std::map<fs::path, std::string> headers = {
        {folder / "cuda_names.h", definitions},
        {folder / "names_off.h", fmt::format(namesOff, off)},
        {folder / "names_on.h", fmt::format(namesOn, on)},
        {folder / "project_support.h",
         fmt::format("#pragma once\n#ifdef __HIPCC__\n{}\n#endif\n{}", runtimeInclude, common_.text(""))},
        {folder / project::forwardingFolder / project::preludeHeader,
         fmt::format("/* nvcc includes its runtime's header ahead of every file. */\n#ifdef {}\n{}#endif\n",
                     isRenamedByPyTorch() ? "__cplusplus" : "__HIPCC__", withNamesOff("../", ""))}};
    for (const auto &[spelling, forwarder] : forwarders_) {
      const fs::path path = folder / project::forwardingFolder / spelling;
      const std::string up = folder.lexically_relative(path.parent_path()).string() + "/";
      const bool isSameName = forwarder.target == '<' + spelling + '>';
      const std::string target =
          forwarder.target.starts_with('"') ? '"' + up + forwarder.target.substr(1) : forwarder.target;
      headers[path] =
          withNamesOff(up,
                       fmt::format("{}#include{} {}\n", forwarder.isPyTorchs ? rocmForPyTorch : "",
                                   isSameName ? "_next" : "", target),
                       forwarder.lines.text(up), !isSameName || !isWrittenForHip(spelling));
    }
    for (auto &[path, text] : headers)
      text.insert(0, notice);
    return headers;
  }

private:
  [[nodiscard]] bool isRenamedByPyTorch() const { return !project_.extensionScripts.empty(); }

  /// PyTorch's own kernels work on wavefronts, so its headers must not see the macros, under any of their
  /// names.
  void takePyTorchHeader(const std::string &spelling) {
    const std::vector<std::string> names = project::rocmNamesOfPyTorchHeader(spelling);
    forwarders_[spelling] = {.target = '<' + (names.empty() ? spelling : names.front()) + '>',
                             .isPyTorchs = true};
    for (const std::string &name : isRenamedByPyTorch() ? names : std::vector<std::string>())
      forwarders_[name] = {.target = '<' + name + '>', .isPyTorchs = true};
  }

  /// PyTorch's hipify puts ROCm's header in place of CUDA's, so that this one's forwarder is not read.
  void surviveRenaming(const std::string &spelling, Reader reader) {
    const std::string target = forwarders_.at(spelling).target;
    if (target.starts_with('"'))
      common_.add("#include " + target, reader);
    else
      forwarders_.try_emplace(target.substr(1, target.size() - 2), Forwarder{target});
    if (spelling == "cooperative_groups.h")
      forwarders_.try_emplace("hip/hip_cooperative_groups.h", Forwarder{target});
  }

  /// ROCm's headers include each other through their forwarders, so these add none of the project's support.
  static std::string withNamesOff(const std::string &up, const std::string &first,
                                  const std::string &last = {}, bool addsSupport = true) {
    const auto include = [&](std::string_view name) { return fmt::format("#include \"{}{}\"\n", up, name); };
    return include("names_off.h") + first + (addsSupport ? include("project_support.h") : "") + last +
           include("names_on.h");
  }

  /// Says whether a generated header now does what the line did.
  bool takeLine(std::size_t index, const KeptFile &file, std::string_view line) {
    const std::vector<std::string_view> words = split(line, ' ');
    if (words.front() == "#define" && words[1] != file.ownSwitch) {
      macros_.emplace(words[1], line.substr(words[2].data() - line.data()));
      return true;
    }
    // A host compiler meets the project's own switch before any generated header.
    if (words.front() == "#define" && file.reader != Reader::Gpu)
      return false;
    std::string added(line);
    if (words.front() == "#include" && words[1].starts_with('"')) {
      const std::string name = fs::path(words[1].substr(1, words[1].size() - 2)).filename();
      added = fmt::format("#include \"{}\"", name);
      if (Forwarder *carrier =
              isRenamedByPyTorch() ? nullptr : carrierOf(name, index, file.ported->isSetAside)) {
        carrier->lines.add(added, file.reader);
        return true;
      }
      // The chosen build may lack the libraries that another one needs.
      if (file.ported->isSetAside)
        return common_.has(added);
    }
    common_.add(added, file.reader);
    return true;
  }

  /// A library's support goes with that library's header, so that the other units are spared it.
  Forwarder *carrierOf(const std::string &support, std::size_t index, bool mayBeConditional) {
    std::set<std::string> included;
    addIncludesOf(support, included);
    std::set<std::size_t> seen = {index};
    for (std::vector<std::size_t> pending = {index}; !pending.empty();) {
      const project::SourceFile &file = project_.sources[pending.back()];
      pending.pop_back();
      for (const Include &include : file.includes) {
        if (!mayBeConditional && !project::isAlwaysIncluded(file, include))
          continue;
        if (include.source && seen.insert(*include.source).second)
          pending.push_back(*include.source);
        const auto forwarder = forwarders_.find(std::string(include.spelling));
        if (!include.source && forwarder != forwarders_.end() &&
            included.contains(forwarder->second.target) && !contains(forwarder->second.target, "hip_runtime"))
          return &forwarder->second;
      }
    }
    return nullptr;
  }

  void addIncludesOf(const std::string &support, std::set<std::string> &included) const {
    const auto header = supportHeaders_.find(fs::path(project::supportFolder) / support);
    if (!included.insert('"' + support + '"').second || header == supportHeaders_.end())
      return;
    for (const std::string_view line : splitLines(header->second))
      if (constexpr std::string_view directive = "#include "; line.starts_with(directive)) {
        const std::string name(split(line.substr(directive.size()), ' ').front());
        if (name.starts_with('"'))
          addIncludesOf(name.substr(1, name.size() - 2), included);
        included.insert(name);
      }
  }

  const project::Project &project_;
  const rules::RuleSet &rules_;
  const std::map<fs::path, std::string> &supportHeaders_;
  NameMacros macros_;
  /// By the name under which the project includes each.
  std::map<std::string, Forwarder> forwarders_;
  /// What every unit gets with its first header of CUDA's.
  Lines common_;
};

} // namespace

std::map<fs::path, std::string> generateHeaders(const project::Project &project, const rules::RuleSet &rules,
                                                const std::map<fs::path, std::string> &supportHeaders,
                                                std::vector<KeptFile> &files, NameMacros macros) {
  HeaderPlan plan(project, rules, supportHeaders, std::move(macros));
  for (KeptFile &file : files)
    plan.takeIncludes(file);
  plan.takeNamespace(files);
  for (const bool isSetAside : {false, true})
    for (std::size_t index = 0; index < files.size(); ++index)
      if (files[index].ported->isSetAside == isSetAside)
        plan.takeHeading(index, files[index]);
  return plan.headers();
}

} // namespace hipshift::port
