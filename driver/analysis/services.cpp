#include "driver/analysis/services.h"

#include "driver/analysis/nodes.h"
#include "driver/analysis/syntax.h"
#include "runtime/space/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace rc::driver {
namespace {

struct Service {
  std::string_view name;
  bool isProvided = false;
  bool isAlsoLinux = false;
};

// clang-format off
constexpr Service files[] = {
    {"/env", true}, {"/fd", true}, {"/dev/cons", true}, {"/dev/pid", true}, {"/dev/sysname", true},
    {"/dev/time", true}, {"/dev/user", true},
    {"/net"}, {"/proc", false, true}, {"/srv", false, true},
    {"/dev/bintime"}, {"/dev/consctl"}, {"/dev/cputime"}, {"/dev/drivers"}, {"/dev/hostowner"},
    {"/dev/label"}, {"/dev/ppid"}, {"/dev/snarf"}, {"/dev/swap"}, {"/dev/sysstat"}, {"/dev/wctl"},
};
constexpr Service commands[] = {
    {"bind", true}, {"ns", true}, {"unmount", true}, {"mount", false, true},
};
// clang-format on

/// Whether the name of a kernel device, as in `'#c'/pid`, and not a comment in some other language.
bool namesDevice(std::string_view text) {
  return text.size() >= 2 && text[0] == '#' && llvm::isAlpha(text[1]) &&
         (text.size() == 2 || text[2] == '/');
}

} // namespace

std::vector<ServiceUse> servicesOf(const Script& script) {
  std::vector<ServiceUse> uses;
  auto add = [&](const Service& service, const ast::Word* word) {
    uses.push_back({std::string(service.name), service.isProvided, service.isAlsoLinux, word});
  };
  const Nodes nodes(script);
  nodes.each<ast::Literal>([&](const ast::Literal& literal) {
    if (!literal.text.starts_with('/') && !namesDevice(literal.text))
      return;
    const ast::Node* parent = nodes.parentOf(literal);
    if (const auto* whole = parent ? parent->as<ast::Concat>() : nullptr;
        whole && whole->parts.front() != &literal)
      return;
    if (namesDevice(literal.text))
      return add({literal.text.substr(0, 2), false, true}, &literal);
    for (const Service& file : files)
      if (paths::isWithin(literal.text, file.name))
        add(file, &literal);
  });
  nodes.each<ast::Simple>([&](const ast::Simple& call) {
    const ast::Word* word = withoutLaunchers(call.words).front();
    const std::string name = knownText(*word).value_or("");
    for (const Service& command : commands)
      if (name == command.name || name == paths::join("/bin", command.name))
        add(command, word);
  });
  llvm::sort(uses, [](const ServiceUse& a, const ServiceUse& b) {
    return a.word->range.begin < b.word->range.begin;
  });
  return uses;
}

} // namespace rc::driver
