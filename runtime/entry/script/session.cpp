// Starting a program of <rcc/script.h>, and telling which line of rc it is on.
#include "runtime/entry/script/session.h"

#include "frontend/characters.h"
#include "runtime/eval/reader.h"

#include <unistd.h>

#include <algorithm>

namespace rc::script {

namespace {

/// Runs a program within a session of its own. `start` is given the manifest.
template <class Start> int inSession(Body setUp, Start start) {
  static constinit Size serial = 0;
  static constinit const Body* pendingSetUp = nullptr;
  const abi::Manifest manifest{.setUp = [](Core* core) {
    session().core = core;
    // C++ does not say beforehand which variables it will read.
    lookForJobIds(shell(), "apid");
    (*pendingSetUp)();
    // A line that no table lists goes on with the one before it.
    for (Size i = 1; i < session().table.size(); ++i)
      if (session().table[i].place.line == 0)
        session().table[i] = session().table[i - 1];
    session().lines = session().table.data();
    session().lineCount = session().table.size();
    if (shell().scripts.empty())
      fail(shell(), "the program has no script");
  }};
  pendingSetUp = &setUp;
  auto own = std::make_unique<Session>();
  own->serial = ++serial;
  rcc::detail::Context* outer = std::exchange(rcc::detail::context, own.get());
  const int code = start(&manifest);
  rcc::detail::context = outer;
  return code;
}

/// Like the header's `Shell`, it has no members.
rcc::Setup& setup() { return *reinterpret_cast<rcc::Setup*>(static_cast<Core*>(&shell())); }

int runAsProcess(Body setUp, int argc, char** argv) {
  return inSession(setUp, [&](const abi::Manifest* manifest) {
    return abi::rc_start(manifest, argc, argv, environ);
  });
}

} // namespace
} // namespace rc::script

namespace rcc {

using namespace rc::script;

constinit detail::Context* detail::context = nullptr;

void detail::Context::moveTo(unsigned line) {
  if (session().placesItself)
    return;
  if (lineCount == 0) {
    core->place = {line, 0};
    // With no lines of rc to go by, each command of the script counts as one.
    if (core->callDepth == 0 && !session().spared)
      core->strict = shell().flag('e');
    return;
  }
  const Line& entry = session().entryFor(line);
  core->place = entry.place;
  if (entry.command != 0 && std::exchange(command, entry.command) != entry.command)
    rc::abi::rc_read_line(core, "");
}

void detail::Context::remember(Name& recent, rc::Word name) {
  recent = {name, &shell().symbols[textOf(name)]};
}

void Shell::readLine(const char* text) { rc::abi::rc_read_line(&shell(), text); }

void Shell::at(unsigned line, unsigned script) {
  session().placesItself = true;
  shell().place = {line, script};
}

void Setup::script(Function& code, const char* name, const char* flags, const char* file) {
  rc::abi::rc_add_script(&shell(), name, file, flags, codeOf(code));
}

void Setup::tools(Tools tools) {
  constexpr rc::ToolMode modes[] = {rc::ToolMode::Auto, rc::ToolMode::None, rc::ToolMode::Gnu,
                                    rc::ToolMode::Plan9, rc::ToolMode::NineBase};
  rc::abi::rc_configure(&shell(), static_cast<long>(modes[static_cast<int>(tools)]),
                        shell().elidesForks);
}

void Setup::forkAlways() { shell().elidesForks = false; }

void Setup::actAsPlan9() { rc::abi::rc_become_plan9(&shell()); }

void Setup::source(Function& function, const char* text) {
  session().sources.emplace_back(&function, text);
}

// table: (line-of-C++ ':' line-of-rc ('@' top-level-command)? ' ')...
void Setup::lines(const char* file, const char* table) {
  if (shell().files.empty())
    return;
  shell().files.back() = file;
  const auto script = static_cast<unsigned>(shell().files.size() - 1);
  std::string_view rest = table;
  auto numberAfter = [&](char mark) -> unsigned {
    if (!rest.starts_with(mark))
      return 0;
    rest.remove_prefix(1);
    return rc::takeNumber(rest);
  };
  while (const rc::Size line = rc::takeNumber(rest)) {
    session().table.resize(std::max(session().table.size(), line + 1));
    const unsigned original = numberAfter(':');
    session().table[line] = {{original, script}, numberAfter('@')};
    rest.remove_prefix(rest.starts_with(' '));
  }
}

int start(Function& script, int argc, char** argv, const char* file) {
  return runAsProcess([&] { setup().script(script, "", "", file); }, argc, argv);
}

int start(void (&setUp)(Setup&), int argc, char** argv) {
  return runAsProcess([&] { setUp(setup()); }, argc, argv);
}

int start(void (&setUp)(Setup&), const rc_host* host, int argc, char** argv, char** envp) {
  return inSession([&] { setUp(setup()); },
                   [&](const rc::abi::Manifest* manifest) {
                     return rc::abi::rc_start_embedded(manifest, host, argc, argv, envp);
                   });
}

} // namespace rcc
