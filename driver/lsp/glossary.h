// What rc's own words mean, for completion and hover.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rc::driver::lsp {

struct Term {
  enum class Kind : std::uint8_t { Builtin, Keyword, Variable };
  Kind kind;
  std::string_view name;
  std::string_view synopsis;
  std::string_view meaning;
};

inline constexpr auto glossary = [] {
  using enum Term::Kind;
  return std::to_array<Term>({
      {Builtin, ".", ". file [arg ...]",
       "Runs the file's commands in this shell, with the arguments as `$*`. The file is sought in "
       "`$path`."},
      {Builtin, "builtin", "builtin command [arg ...]",
       "Runs the command, passing over any function of its name."},
      {Builtin, "cd", "cd [directory]",
       "Changes the current directory, by default to `$home`. The directory is sought in "
       "`$cdpath`."},
      {Builtin, "eval", "eval word ...", "Joins the words with spaces, and runs the result as rc."},
      {Builtin, "exec", "exec command [arg ...]", "Replaces the shell with the program."},
      {Builtin, "exit", "exit [status]",
       "Ends the shell with the status, by default `$status`. Success is an empty status."},
      {Builtin, "finit", "finit", "Reads the functions of the environment again."},
      {Builtin, "flag", "flag letter [+-]",
       "Sets, clears or tests a flag of the shell, such as `e` or `x`."},
      {Builtin, "rfork", "rfork [nNeEsfFm]",
       "Gives the shell its own name space (`n`), environment (`e`), process group (`s`) or "
       "descriptors (`f`). The default is `ens`."},
      {Builtin, "shift", "shift [number]",
       "Drops so many words, by default one, from the front of `$*`."},
      {Builtin, "ulimit", "ulimit [-SHa] [-resource [limit]]",
       "Prints or sets the limits on the shell's resources."},
      {Builtin, "umask", "umask [octal]",
       "Prints or sets the permissions that new files do not get."},
      {Builtin, "wait", "wait [pid]", "Waits for the process, by default for all jobs."},
      {Builtin, "whatis", "whatis name ...",
       "Prints each variable, function, builtin or program in a form that rc can read."},
      {Keyword, "!", "! command", "Runs the command, and inverts its status."},
      {Keyword, "@", "@ command",
       "Runs the command in a subshell, so that its assignments and its `cd` do not last."},
      {Keyword, "~", "~ subject pattern ...",
       "Succeeds if the subject matches any of the patterns, which are not replaced by file "
       "names."},
      {Keyword, "case", "case pattern ...",
       "Starts the commands of a `switch` that run if a pattern matches. They end at the next "
       "`case`."},
      {Keyword, "fn", "fn name { commands }",
       "Defines a function, whose arguments are `$*`. Without the braces, it removes the "
       "function."},
      {Keyword, "for", "for(name in word ...) command",
       "Runs the command once for each word. Without `in`, the words are `$*`."},
      {Keyword, "if", "if(condition) command\nif not command",
       "Runs the command if the condition succeeds. `if not` runs its command if the last `if` did "
       "not."},
      {Keyword, "switch", "switch(word){ case pattern ...; commands }",
       "Runs the commands of the first case that matches the word."},
      {Keyword, "while", "while(condition) command",
       "Runs the command for as long as the condition succeeds. An empty condition always does."},
      {Variable, "*", "$*",
       "The arguments of the script, the function or the sourced file. `$1` is the first."},
      {Variable, "apid", "$apid", "The process id of the last command that was started with `&`."},
      {Variable, "cdpath", "$cdpath", "The directories in which `cd` seeks a relative name."},
      {Variable, "home", "$home", "The user's directory, and the default of `cd`."},
      {Variable, "ifs", "$ifs", "The characters at which a backquote splits its command's output."},
      {Variable, "path", "$path",
       "The list of directories in which programs and sourced files are sought."},
      {Variable, "pid", "$pid", "The shell's process id."},
      {Variable, "prompt", "$prompt",
       "The prompt for a command, and the prompt for its further lines."},
      {Variable, "status", "$status",
       "The result of the last command. Success is empty, or `|` for a pipeline."},
  });
}();

} // namespace rc::driver::lsp
