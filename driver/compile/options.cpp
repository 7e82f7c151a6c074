#include "driver/compile/options.h"

#include "driver/compile/toolchain.h"
#include "driver/support/flags.h"
#include "lower/passes/passes.h"
#include "runtime/observe/observe.h"
#include "runtime/tools/mode.h"
#include "runtime/value/clean_name.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace rc::driver {

const char* const helpText =
    R"(Usage: rcc [OPTIONS] SCRIPT [-o FILE]   compile an rc script; - is standard input
       rcc run [OPTIONS] SCRIPT ARGS... compile it and run it
       rcc deps [OPTIONS] SCRIPT        list the files and programs that it needs
       rcc check [OPTIONS] SCRIPT...    report errors and likely mistakes
       rcc fmt [OPTIONS] [SCRIPT...]    format scripts
       rcc --lsp [-WNAME...]            serve an editor, on standard input and output

Output
  -o FILE              default: SCRIPT less .rc, or a.out; text goes to standard output
  --emit=KIND          exe (default), obj, shared, or the text ast, ir, cpp or llvm
  --entry=NAME         the function that obj and shared export (default: rc_main)
  --target=TRIPLE      x86_64-linux-gnu or aarch64-linux-gnu (default: this machine)
  -g                   add rc lines and function names for gdb
  -MD, -MF FILE        write a depfile, to FILE or to the output's name plus .d

Program
  --embed [NAME=]FILE  compile in a script for `. NAME` and the command NAME
  --embed-dir [AT=]DIR put a folder's files in the program, around it or at the path AT
  --exclude PATTERN    leave out what matches, as a path within DIR
  --tools=MODE         in-process tools: auto (default), none, gnu, plan9 or 9base
  --system=NAME        linux (default), or plan9 for /env, bind and --tools=plan9
  --no-elide-forks     give every subshell a process

Debugging
  --backtrace          add the chain of calls and the empty variable to run-time errors
  --profile[=FILE]     report the time by line and function, and why processes were made
  --profile-stacks=FILE  write folded stacks, for a flame graph
  --attachable         let rcsh --attach PID enter the program while it runs
  -e, -x               for run: exit when a command fails; print each command

Compiler
  -O0, -O2             optimise or not (default: -O2)
  --backend=NAME       llvm (default) or cpp
  -WNAME, -Wno-NAME    switch a warning on or off; also -Wall, -Werror and -w
  --no-pass=NAME       skip an IR pass
  --print-after=NAME   print the IR on standard error after a pass

Information
  --help, --version, --list-passes, --print-include-dir, --print-runtime

The exit code is 0, 1 for a bad script or a failed build, and 2 for bad usage.
)";

namespace {

llvm::Error mistake(const llvm::Twine& message) { return llvm::createStringError(message); }

using Choices = llvm::ArrayRef<llvm::StringRef>;

llvm::Error checkChoice(llvm::StringRef option, llvm::StringRef value, Choices names) {
  if (llvm::is_contained(names, value))
    return llvm::Error::success();
  return mistake(option + " takes " + llvm::join(names.drop_back(), ", ") + " or " + names.back() +
                 ", not '" + value + "'");
}

/// `names` are in the order of the enumerators.
template <class Enum>
llvm::Error choose(Enum& choice, llvm::StringRef option, llvm::StringRef value, Choices names) {
  if (llvm::Error error = checkChoice(option, value, names))
    return error;
  choice = static_cast<Enum>(llvm::find(names, value) - names.begin());
  return llvm::Error::success();
}

class OptionParser {
public:
  explicit OptionParser(Command command) : command_(command) { options_.target = hostTarget(); }

  llvm::Expected<Options> run(llvm::ArrayRef<const char*> words) {
    for (const Argument& argument : parseArguments(words, ForCompile)) {
      if (llvm::Error error = apply(argument))
        return error;
      if (command_ == Command::Run && hasScript_) {
        options_.scriptArguments = argument.rest;
        break;
      }
    }
    if (options_.query == Query::None)
      if (llvm::Error error = finish())
        return error;
    return std::move(options_);
  }

private:
  using Query = Options::Query;

  template <class Field, class Value> static llvm::Error set(Field& field, Value value) {
    field = value;
    return llvm::Error::success();
  }

  llvm::Error apply(const Argument& argument) {
    const auto& [id, text, name, value, rest] = argument;
    switch (id) {
    case OPT_INPUT:
      return operand(text);
    case OPT_help:
      return set(options_.query, Query::Help);
    case OPT_version:
      return set(options_.query, Query::Version);
    case OPT_list_passes:
      return set(options_.query, Query::Passes);
    case OPT_print_include_dir:
      return set(options_.query, Query::IncludeDirectory);
    case OPT_print_runtime:
      return set(options_.query, Query::Runtime);
    case OPT_output:
      return set(options_.output, value);
    case OPT_emit:
      return choose(options_.emit, name, value,
                    {"exe", "obj", "shared", "ast", "ir", "cpp", "llvm"});
    case OPT_entry:
      return entry(value);
    case OPT_target:
      options_.target = value;
      return checkChoice(name, value, targets);
    case OPT_attachable:
      return set(options_.lowering.isAttachable, true);
    case OPT_backtrace:
      return set(options_.lowering.backtrace, true);
    case OPT_profile:
      return set(options_.lowering.profile, toStandardError);
    case OPT_profile_to:
      return set(options_.lowering.profile, value);
    case OPT_profile_stacks:
      return set(options_.lowering.profileStacks, value);
    case OPT_flag_e:
    case OPT_flag_x:
    case OPT_flag_ex:
    case OPT_flag_xe:
      if (command_ != Command::Run)
        return mistake(text + " is for rcc run; to compile it in, put it on the #! line");
      options_.lowering.flags += text.drop_front();
      return llvm::Error::success();
    case OPT_debug:
      options_.lowering.servesDebugger = true;
      return set(options_.emission.debugInfo, true);
    case OPT_depend:
      return set(wantsDepfile_, true);
    case OPT_depfile:
      return set(options_.depfile, value);
    case OPT_embed:
      return embed(value);
    case OPT_embed_dir:
      return embedFolder(value);
    case OPT_exclude:
      options_.excluded.push_back(cleanName(value));
      return llvm::Error::success();
    case OPT_system:
      return choose(options_.lowering.isPlan9, name, value, {"linux", "plan9"});
    case OPT_tools:
      hasTools_ = true;
      return choose(options_.lowering.tools, name, value,
                    {"auto", "none", "gnu", "plan9", "9base"});
    case OPT_no_elide_forks:
      return set(options_.lowering.elideForks, false);
    case OPT_O0:
    case OPT_O2:
      return set(options_.optimise, id == OPT_O2);
    case OPT_backend:
      return choose(options_.backend, name, value, {"llvm", "cpp"});
    case OPT_warning:
    case OPT_quiet:
      return options_.warnings.apply(text);
    case OPT_no_pass:
    case OPT_print_after:
      return pass(value, id == OPT_no_pass);
    case OPT_INVALID:
      return mistake(name + " needs a value");
    default:
      return mistake("unknown option '" + text + "'");
    }
  }

  llvm::Error operand(llvm::StringRef path) {
    if (std::exchange(hasScript_, true))
      return mistake("more than one script: '" + options_.script + "' and '" + path +
                     "'; use --embed for further ones");
    options_.script = path;
    return llvm::Error::success();
  }

  llvm::Error entry(llvm::StringRef name) {
    if (llvm::isDigit(name[0]) ||
        !llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
      return mistake("--entry takes a C identifier, not '" + name + "'");
    return set(options_.emission.entry, name);
  }

  llvm::Error embed(llvm::StringRef value) {
    auto [name, path] = value.contains('=') ? value.split('=') : std::pair(value, value);
    std::string clean = cleanName(name);
    if (clean.empty() || path.empty())
      return mistake("--embed takes FILE or NAME=FILE, not '" + value + "'");
    if (!embeddedNames_.insert(clean).second)
      return mistake("two scripts are embedded as '" + clean + "'");
    options_.embedded.push_back({std::move(clean), path.str()});
    return llvm::Error::success();
  }

  llvm::Error embedFolder(llvm::StringRef value) {
    const bool hasPlace = value.contains('=');
    auto [at, path] = hasPlace ? value.split('=') : std::pair(llvm::StringRef(), value);
    if (path.empty() || (hasPlace && !at.starts_with("/")))
      return mistake("--embed-dir takes DIR, or AT=DIR with an absolute AT, not '" + value + "'");
    options_.folders.push_back({at.str(), path.str()});
    return llvm::Error::success();
  }

  llvm::Error pass(llvm::StringRef name, bool disable) {
    const auto* pass =
        llvm::find_if(ir::passTable(), [&](const ir::Pass& each) { return each.name == name; });
    if (pass == ir::passTable().end() || (disable && pass->required))
      return mistake("'" + name + "' is no " + (disable ? "optional " : "") +
                     "pass; see --list-passes");
    (disable ? options_.disabledPasses : options_.printedPasses).insert(name);
    return llvm::Error::success();
  }

  std::string defaultOutput() const {
    if (options_.emitsText())
      return "-";
    llvm::StringRef stem = options_.script;
    bool named = llvm::sys::path::filename(stem) != ".rc" && stem.consume_back(".rc");
    if (options_.emit == Options::Emit::Executable)
      return named ? stem.str() : "a.out";
    return (named ? stem.str() : "a") + (options_.emit == Options::Emit::Object ? ".o" : ".so");
  }

  llvm::Error finish() {
    using Emit = Options::Emit;
    if (!hasScript_)
      return mistake("no script given");
    if (!options_.excluded.empty() && options_.folders.empty())
      return mistake("--exclude needs --embed-dir");
    if (LowerOptions& lowering = options_.lowering; lowering.isPlan9 && !hasTools_)
      lowering.tools = ToolMode::Plan9;
    else if (lowering.isPlan9 && !isStandalone(lowering.tools))
      return mistake("--system=plan9 needs the built-in tools, so --tools cannot be auto or none");
    options_.runsAtOnce = command_ == Command::Run;
    if (command_ != Command::Compile &&
        (!options_.output.empty() || options_.emit != Emit::Executable || wantsDepfile_ ||
         !options_.depfile.empty() || options_.target != hostTarget()))
      return mistake(llvm::Twine(command_ == Command::Run ? "run" : "deps") +
                     " writes no file, and takes none of -o, --emit, --target, -MD and -MF");
    if (command_ == Command::Deps)
      return options_.warnings.apply("-w");
    if (options_.emit == Emit::Executable && !options_.emission.entry.empty())
      return mistake("--entry needs --emit=obj or --emit=shared");
    if ((options_.emit == Emit::Object || options_.emit == Emit::Shared) &&
        options_.emission.entry.empty())
      options_.emission.entry = "rc_main";
    if (options_.lowering.isAttachable && !options_.emission.entry.empty())
      return mistake("--attachable needs a program with a process of its own, not a function");
    if (options_.output.empty())
      options_.output = defaultOutput();
    if ((wantsDepfile_ || !options_.depfile.empty()) && options_.output == "-")
      return mistake("a depfile needs an output file; give -o");
    if (wantsDepfile_ && options_.depfile.empty())
      options_.depfile = options_.output + ".d";
    return llvm::Error::success();
  }

  Command command_;
  Options options_;
  llvm::StringSet<> embeddedNames_;
  bool hasScript_ = false;
  bool hasTools_ = false;
  bool wantsDepfile_ = false;
};

} // namespace

llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char*> arguments, Command command) {
  return OptionParser(command).run(arguments);
}

} // namespace rc::driver
