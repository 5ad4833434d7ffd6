// The scripts are made from the definitions that parse the command line, so they cannot fall behind it.

#include "tools/hipshift/completion_command.h"

#include "lib/support/standard_output.h"
#include "lib/support/text.h"
#include "tools/hipify/options.h"
#include "verify/build/targets/target.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <vector>

namespace hipshift::cli {
namespace {

struct OptionSyntax {
  /// With their dashes; none for an operand.
  std::vector<std::string> names;
  std::string help;
  bool takesValue = false;
  /// Separated by spaces; empty where the value is a path or free text.
  std::string choices;
};

struct CommandSyntax {
  std::string name;
  std::string help;
  std::vector<OptionSyntax> options{};
  std::string operandChoices{};
};

std::string choicesOf(const CLI::Option &option) {
  if (option.check_lname("on"))
    return join(build::targetNames(), " ");
  // CLI11 describes a set of values as TEXT:{first,second}.
  const std::string type = option.get_type_name();
  const std::size_t brace = type.find('{');
  return brace == std::string::npos
             ? ""
             : replaceAll(type.substr(brace + 1, type.find('}') - brace - 1), ",", " ");
}

CommandSyntax syntaxOf(const CLI::App &app) {
  CommandSyntax command{.name = app.get_name(), .help = app.get_description()};
  const std::string dashes = hipify::toolNamed(command.name) ? "-" : "--";
  for (const CLI::Option *option : app.get_options()) {
    OptionSyntax syntax{
        {}, option->get_description(), option->get_items_expected_max() > 0, choicesOf(*option)};
    for (const std::string &name : option->get_snames())
      syntax.names.push_back("-" + name);
    for (const std::string &name : option->get_lnames())
      syntax.names.push_back(dashes + name);
    if (syntax.names.empty())
      command.operandChoices = syntax.choices;
    else if (!option->get_group().empty())
      command.options.push_back(syntax);
  }
  return command;
}

std::string namesOf(const CommandSyntax &command) {
  std::vector<std::string> names;
  for (const OptionSyntax &option : command.options)
    names.insert(names.end(), option.names.begin(), option.names.end());
  return join(names, " ");
}

std::string inQuotes(const std::string &text) { return "'" + replaceAll(text, "'", "'\\''") + "'"; }

std::string forBash(const CommandSyntax &program, const std::vector<CommandSyntax> &commands) {
  std::string cases;
  std::vector<std::string> names;
  for (const CommandSyntax &command : commands) {
    names.push_back(command.name);
    for (const OptionSyntax &option : command.options)
      if (option.takesValue)
        cases += fmt::format("    {0}:{1}) words='{2}' ;;\n", command.name,
                             join(option.names, " | " + command.name + ":"), option.choices);
    cases += fmt::format("    {}:*) words='{}' options='{}' ;;\n", command.name, command.operandChoices,
                         namesOf(command));
  }
  return fmt::format(R"(_hipshift() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words='' options=''
  # Bash makes three words of --name=value.
  if [[ $current == = ]]; then current=''; fi
  if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  if ((COMP_CWORD == 1)); then
    words='{}' options='{}'
  else
    case ${{COMP_WORDS[1]}}:$previous in
{}    esac
  fi
  if [[ $current == -* ]]; then words=$options; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _hipshift hipshift
)",
                     join(names, " "), namesOf(program), cases);
}

std::string zshSpecifications(const CommandSyntax &command) {
  const auto action = [](const std::string &choices) {
    return choices.empty() ? "_files" : "(" + choices + ")";
  };
  std::string text;
  for (const OptionSyntax &option : command.options) {
    const std::string help = replaceAll(replaceAll(option.help, "[", "\\["), "]", "\\]");
    for (const std::string &name : option.names) {
      const char *joint = name.size() == 2 ? "+" : "=";
      text += " \\\n      " + inQuotes(option.takesValue ? fmt::format("*{}{}[{}]:value:{}", name, joint,
                                                                       help, action(option.choices))
                                                         : fmt::format("{}[{}]", name, help));
    }
  }
  return text + " \\\n      " + inQuotes("*:operand:" + action(command.operandChoices));
}

std::string forZsh(const CommandSyntax &program, const std::vector<CommandSyntax> &commands) {
  std::string summaries;
  std::string cases;
  for (const CommandSyntax &command : commands) {
    summaries += "\n    " + inQuotes(command.name + ":" + command.help);
    cases += fmt::format("  {})\n    _arguments{} ;;\n", command.name, zshSpecifications(command));
  }
  return fmt::format(R"(#compdef hipshift
if ((CURRENT == 2)); then
  local -a choices=({} {})
  _describe command choices
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     namesOf(program), summaries, cases);
}

std::string fishLines(const CommandSyntax &command, const std::string &condition) {
  const std::string start = "complete -c hipshift -n " + inQuotes(condition);
  std::string text;
  for (const OptionSyntax &option : command.options) {
    text += start;
    for (const std::string &name : option.names)
      text += name.starts_with("--") ? " -l " + name.substr(2)
                                     : (name.size() == 2 ? " -s " : " -o ") + name.substr(1);
    if (option.takesValue)
      text += option.choices.empty() ? " -r" : " -x -a " + inQuotes(option.choices);
    text += " -d " + inQuotes(option.help) + "\n";
  }
  if (!command.operandChoices.empty())
    text += fmt::format("{} -f -a {}\n", start, inQuotes(command.operandChoices));
  return text;
}

std::string forFish(const CommandSyntax &program, const std::vector<CommandSyntax> &commands) {
  std::string text = fishLines(program, "__fish_use_subcommand");
  for (const CommandSyntax &command : commands)
    text += fmt::format("complete -c hipshift -n __fish_use_subcommand -f -a {} -d {}\n{}", command.name,
                        inQuotes(command.help),
                        fishLines(command, "__fish_seen_subcommand_from " + command.name));
  return text;
}

} // namespace

void CompletionCommand::describe(CLI::App &app) {
  program = app.get_parent();
  app.add_option("SHELL", shell, "The shell")->required()->check(CLI::IsMember({"bash", "zsh", "fish"}));
}

Status CompletionCommand::execute() const {
  std::vector<CommandSyntax> commands;
  for (const CLI::App *command : program->get_subcommands({}))
    commands.push_back(syntaxOf(*command));
  const auto script = shell == "bash" ? forBash : (shell == "zsh" ? forZsh : forFish);
  printVerbatim(script(syntaxOf(*program), commands));
  return Status::Success;
}

} // namespace hipshift::cli
