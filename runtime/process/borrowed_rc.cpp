#include "runtime/process/borrowed_rc.h"

namespace rc {

bool BorrowedRc::isPossible(Shell& shell, std::string_view flags) {
  if (!shell.elidesForks || !shell.lendsToChildRc || shell.plan9 || flagsNamed(flags)['p'])
    return false;
  // The shell's own messages need a real descriptor.
  if (const ChannelPtr errors = shell.descriptors.get(2);
      errors && errors->kind != Channel::Kind::Real && errors->kind != Channel::Kind::Null)
    return false;
  const bool strict = flagsNamed(flags)['e'];
  bool passesAsItIs = true;
  shell.symbols.forEach([&](const Symbol& name) {
    const bool isDefinedAnew =
        name.function && (name.strict != strict || name.name.starts_with("sig"));
    passesAsItIs &= !isDefinedAnew && Environment::keepsValue(name);
  });
  return passesAsItIs;
}

BorrowedRc::BorrowedRc(Shell& shell, std::string_view flags)
    : shell_(shell), subshell_(*shell.subshell), floor_(shell.variables),
      inheritance_(shell.descriptors), parentFlags_(shell.exchangeFlags(flagsNamed(flags))) {
  RC_INVARIANT(!subshell_.rc, "a subshell becomes an rc only once");
  subshell_.rc = this;
  shell.ifNot = shell.strict = false;
}

BorrowedRc::~BorrowedRc() {
  subshell_.rc = nullptr;
  shell_.exchangeFlags(parentFlags_);
}

void BorrowedRc::takeProcess() {
  shell_.lineage.role = std::nullopt;
  inheritance_.closeTheRest();
  shell_.environment.forgetImport();
  shell_.variables.substitute(shell_.pid, placeholder_,
                              numberWord(shell_.host.call(&rc_host::getpid)));
  shell_.signals.update();
}

void settlePid(Shell& shell) {
  if (Subshell* rc = innermostRc(shell.subshell))
    giveProcess(*rc, ForkCause::ChildRc);
}

void abi::rc_settle_pid(Context sh) { settlePid(shellOf(sh)); }

} // namespace rc
