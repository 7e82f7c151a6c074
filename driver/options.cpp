#include "driver/options.h"

#include "driver/toolchain.h"
#include "lower/passes/passes.h"
#include "runtime/clean_name.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace rc::driver {

const char* const helpText =
    R"(Usage: rcc [OPTIONS] SCRIPT [-o FILE]   compile an rc script; - is standard input
       rcc run [OPTIONS] SCRIPT ARGS... compile it and run it
       rcc deps [OPTIONS] SCRIPT        list the files and programs that it needs
       rcc check [OPTIONS] SCRIPT...    report errors and likely mistakes
       rcc fmt [OPTIONS] [SCRIPT...]    format scripts

Output
  -o FILE              default: SCRIPT less .rc, or a.out; text goes to standard output
  --emit=KIND          exe (default), obj, shared, or the text ast, ir, cpp or llvm
  --entry=NAME         the function that obj and shared export (default: rc_main)
  --target=TRIPLE      x86_64-linux-gnu or aarch64-linux-gnu (default: this machine)
  -g                   add rc lines and function names for gdb
  -MD, -MF FILE        write a depfile, to FILE or to the output's name plus .d

Program
  --embed [NAME=]FILE  compile in a script for `. NAME` and the command NAME
  --tools=MODE         in-process tools: auto (default), none, gnu or plan9
  --no-elide-forks     give every subshell a process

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

/// `names` are in the order of the enumerators.
template <class Enum>
llvm::Error choose(Enum& choice, llvm::StringRef option, llvm::StringRef value,
                   llvm::ArrayRef<llvm::StringRef> names) {
  const auto* name = llvm::find(names, value);
  if (name == names.end())
    return mistake(option + " takes " + llvm::join(names.drop_back(), ", ") + " or " +
                   names.back() + ", not '" + value + "'");
  choice = static_cast<Enum>(name - names.begin());
  return llvm::Error::success();
}

class OptionParser {
public:
  OptionParser(llvm::ArrayRef<const char*> arguments, Command command)
      : rest_(arguments), command_(command) {}

  llvm::Expected<Options> run() {
    options_.target = hostTarget();
    bool operandsOnly = false;
    while (!rest_.empty() && (command_ != Command::Run || !hasScript_)) {
      llvm::StringRef argument = take();
      if (argument == "--" && !operandsOnly)
        operandsOnly = true;
      else if (llvm::Error error = operandsOnly || argument.size() < 2 || argument[0] != '-'
                                       ? operand(argument)
                                       : option(argument))
        return error;
    }
    options_.scriptArguments = rest_;
    if (options_.query == Options::Query::None)
      if (llvm::Error error = finish())
        return error;
    return std::move(options_);
  }

private:
  llvm::StringRef take() {
    llvm::StringRef argument = rest_.front();
    rest_ = rest_.drop_front();
    return argument;
  }

  llvm::Error operand(llvm::StringRef path) {
    if (std::exchange(hasScript_, true))
      return mistake("more than one script: '" + options_.script + "' and '" + path +
                     "'; use --embed for further ones");
    options_.script = path;
    return llvm::Error::success();
  }

  bool flag(llvm::StringRef argument) {
    constexpr llvm::StringRef queries[] = {
        "", "--help", "--version", "--list-passes", "--print-include-dir", "--print-runtime"};
    if (const auto* query = llvm::find(queries, argument == "-h" ? "--help" : argument);
        query != std::end(queries))
      options_.query = static_cast<Options::Query>(query - queries);
    else if (argument == "-O0" || argument == "-O2")
      options_.optimise = argument == "-O2";
    else if (argument == "-g")
      options_.emission.debugInfo = true;
    else if (argument == "-MD")
      wantsDepfile_ = true;
    else if (argument == "--no-elide-forks")
      options_.lowering.elideForks = false;
    else
      return false;
    return true;
  }

  llvm::Error option(llvm::StringRef argument) {
    if (flag(argument))
      return llvm::Error::success();
    if (argument.starts_with("-W") || argument == "-w")
      return options_.warnings.apply(argument);

    // The value is joined to the name, or is the next argument.
    llvm::StringRef name = argument.starts_with("--")    ? argument.split('=').first
                           : argument.starts_with("-MF") ? "-MF"
                                                         : argument.take_front(2);
    constexpr llvm::StringRef known[] = {"-o",        "-MF",          "--emit",  "--entry",
                                         "--target",  "--embed",      "--tools", "--backend",
                                         "--no-pass", "--print-after"};
    if (!llvm::is_contained(known, name))
      return mistake("unknown option '" + argument + "'");
    llvm::StringRef value = argument.substr(name.size() + name.starts_with("--"));
    if (argument == name && !rest_.empty())
      value = take();
    return value.empty() ? mistake(name + " needs a value") : valued(name, value);
  }

  llvm::Error valued(llvm::StringRef name, llvm::StringRef value) {
    if (name == "--emit")
      return choose(options_.emit, name, value,
                    {"exe", "obj", "shared", "ast", "ir", "cpp", "llvm"});
    if (name == "--backend")
      return choose(options_.backend, name, value, {"llvm", "cpp"});
    if (name == "--tools")
      return choose(options_.lowering.tools, name, value, {"auto", "none", "gnu", "plan9"});
    if (name == "--embed")
      return embed(value);
    if (name == "--no-pass" || name == "--print-after")
      return pass(value, name == "--no-pass");
    if (name == "--entry" && (llvm::isDigit(value[0]) || !llvm::all_of(value, [](char c) {
                                return llvm::isAlnum(c) || c == '_';
                              })))
      return mistake("--entry takes a C identifier, not '" + value + "'");
    (name == "-o"        ? options_.output
     : name == "-MF"     ? options_.depfile
     : name == "--entry" ? options_.emission.entry
                         : options_.target) = value;
    std::size_t unused = 0;
    return name == "--target" ? choose(unused, name, value, targets) : llvm::Error::success();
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
    if (options_.output.empty())
      options_.output = defaultOutput();
    if ((wantsDepfile_ || !options_.depfile.empty()) && options_.output == "-")
      return mistake("a depfile needs an output file; give -o");
    if (wantsDepfile_ && options_.depfile.empty())
      options_.depfile = options_.output + ".d";
    return llvm::Error::success();
  }

  llvm::ArrayRef<const char*> rest_;
  Command command_;
  Options options_;
  llvm::StringSet<> embeddedNames_;
  bool hasScript_ = false;
  bool wantsDepfile_ = false;
};

} // namespace

llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char*> arguments, Command command) {
  return OptionParser(arguments, command).run();
}

} // namespace rc::driver
