#include "driver/analysis/program.h"

#include "driver/support/text.h"
#include "runtime/eval/builtins/builtin.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace rc::driver {
namespace {

constexpr llvm::StringLiteral knownPrograms =
    "9 9fs 9p acid acme ar ascii awk base64 basename bash bc bind bundle bunzip2 bzip2 cal cat cc "
    "chgrp chmod chown cksum cleanname clear cmp col comm con cp cpp cpu curl cut date db dc dd "
    "deroff df diff dircp dirname doctype du echo ed egrep env eqn exportfs expr factor false "
    "fgrep "
    "file find fmt fold fortune freq ftp ftpfs getflags git go grap graph grep gunzip gzip head "
    "hget history hoc host hostname iconv id import install join jq kill label lc leak less lex ln "
    "logger login look lp ls lsof mail make man mc md5sum mk mkdir mkfifo mktemp more mount mtime "
    "mv nc netstat news nice nl nm nohup nroff ns od open p page paste patch perl pic ping play "
    "plot plumb pr primes printenv printf proof ps pwd python python3 ramfs rc rcpu read readlink "
    "realpath reboot reset rev rio rm rmdir rsync rx sam scp script sed seq sh sha1sum sha256sum "
    "shuf size slay sleep snap sort spell split src srv ssam ssh start stat stats stop strings "
    "strip stty su sudo sum sync syscall tac tail tar tbl tcs tee telnet test time timeout top "
    "touch tput tr tree troff true truncate tty umount uname unicode uniq unlink unmount unzip "
    "uptime walk watch wc webfs wget which who whoami whois win window xargs xd yacc yes yesterday "
    "zcat zip";

template <class Range> bool anyDefines(const Range& units, Space space, std::string_view name) {
  return llvm::any_of(
      units, [&](const Unit* unit) { return !unit->mentions(space, name).definitions.empty(); });
}

} // namespace

bool isKnownProgram(std::string_view name) {
  static const llvm::StringSet<> names = [] {
    llvm::StringSet<> all;
    for (llvm::StringRef known : llvm::split(knownPrograms, ' '))
      all.insert(known);
    return all;
  }();
  return names.contains(name) || builtins::find(name);
}

bool isSpecialVariable(std::string_view name) {
  return isOneOf(name, "apid cdpath cflag cputype font home ifs objtype path pid prereq prompt "
                       "rcname service status stem sysname tabstop target user winid");
}

bool isInherited(std::string_view variable) {
  return llvm::none_of(variable, llvm::isLower) || isSpecialVariable(variable);
}

Program::Program(Workspace& workspace, const Unit& unit)
    : workspace_(workspace), units_(workspace.programOf(unit)) {
  for (const Unit* each : units_) {
    lacksSource_ |= workspace.lacksSource(*each);
    computesNames_ |= each->computesNames();
  }
}

bool Program::defines(Space space, std::string_view name) const {
  return anyDefines(units_, space, name);
}

bool Program::uses(Space space, std::string_view name) const {
  return llvm::any_of(units_,
                      [&](const Unit* each) { return !each->mentions(space, name).uses.empty(); });
}

bool Program::imports(Space space, std::string_view name) const {
  return anyDefines(llvm::drop_begin(units_), space, name);
}

bool Program::inherits(Space space, std::string_view name) const {
  auto anotherDefines = [&](const Units& units) {
    return anyDefines(
        llvm::make_filter_range(units, [&](const Unit* each) { return each != &unit(); }), space,
        name);
  };
  if (anotherDefines(workspace_.everything()))
    return true;
  if (!libraries_)
    libraries_ = workspace_.librariesBeside(unit());
  return anotherDefines(*libraries_);
}

} // namespace rc::driver
