#include "driver/support/flags.h"

#include "driver/support/llvm_versions.h"

#include <llvm/Option/Arg.h>
#include <llvm/Option/ArgList.h>

namespace rc::driver {
namespace {

using namespace llvm::opt;

/// The first bit that LLVM leaves to its users.
constexpr unsigned NeedsValue = 1 << 4;

// Each version of llvm-tblgen looks for some of these.
#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#define PREFIX(NAME, VALUE)                                                                        \
  constexpr llvm::StringLiteral NAME##_all[] = VALUE;                                              \
  constexpr llvm::ArrayRef<llvm::StringLiteral> NAME(NAME##_all, std::size(NAME##_all) - 1);
#include "driver/support/flags.inc"
#undef PREFIX
#undef OPTTABLE_PREFIXES_TABLE_CODE
#undef OPTTABLE_STR_TABLE_CODE

constexpr OptTable::Info infos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "driver/support/flags.inc"
#undef OPTION
};

struct Table : GenericOptTable {
  Table() : GenericOptTable(RCC_OPTION_TABLES(infos)) {}
};

} // namespace

std::vector<Argument> parseArguments(llvm::ArrayRef<const char*> words, Audience audience) {
  const Table table;
  const InputArgList list(words.begin(), words.end());
  std::vector<Argument> arguments;
  bool optionsEnded = false;
  // One at a time, because OptTable::ParseArgs drops an operand that is empty.
  for (unsigned next = 0; next < words.size();) {
    const llvm::StringRef text = words[next];
    Argument argument{OPT_INPUT, text, "", text};
    if (optionsEnded) {
      ++next;
    } else if (text == "--") {
      optionsEnded = true;
      ++next;
      continue;
    } else if (std::unique_ptr<Arg> parsed = table.ParseOneArg(list, next, Visibility(audience))) {
      argument.id = static_cast<FlagId>(parsed->getOption().getID());
      argument.name = text.take_front(parsed->getSpelling().size());
      argument.value = parsed->getNumValues() > 0 ? parsed->getValue() : "";
      if (parsed->getOption().hasFlag(NeedsValue) && argument.value.empty())
        argument.id = OPT_INVALID;
    } else {
      argument = {OPT_INVALID, text, text};
    }
    argument.rest = words.drop_front(std::min<std::size_t>(next, words.size()));
    arguments.push_back(argument);
  }
  return arguments;
}

} // namespace rc::driver
