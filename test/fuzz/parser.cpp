// An input is a script. What parses must print as text that gives the same tree, and what does not
// must give diagnostics that can be shown and a tree that can be walked.
#include "frontend/dump.h"
#include "frontend/printer.h"
#include "frontend/script.h"
#include "frontend/walk.h"
#include "test/fuzz/fuzz.h"

#include <algorithm>

namespace rc::testing {
namespace {

void checkRoundTrip(const ast::Block& line) {
  // The first line lets the second start with `if not`.
  std::string text = "if()x\n" + print(line) + " \n";
  Source source = Source::verbatim(text);
  Parser parser(source);
  ast::Arena arena;
  parser.parseLine(arena);
  Line again = parser.parseLine(arena);
  require(again.errors.empty(), {"does not parse again:", text});
  std::string before = dump(line, Positions::Omit);
  std::string after = dump(*again.commands, Positions::Omit);
  require(before == after, {"another tree:", text, before, after});
}

/// A stream must come to an end, whatever its errors.
void readAsStream(std::string_view rest) {
  std::size_t lines = std::count(rest.begin(), rest.end(), '\n') + 1;
  Source source = Source::stream([&](bool) {
    std::string line(rest.substr(0, std::min(rest.find('\n'), rest.size()) + 1));
    rest.remove_prefix(line.size());
    return line;
  });
  Parser parser(source);
  for (ast::Arena arena; parser.parseLine(arena).outcome != Line::Outcome::End;)
    require(lines-- > 0, {"more commands than lines"});
}

void check(std::string_view bytes) {
  Script script("input", bytes);
  for (const Diagnostic& error : script.errors)
    require(render(error, script.name, script.source, false).starts_with("input:"),
            {error.message});
  for (const Line& line : script.lines)
    checkRoundTrip(*line.commands);
  for (const ast::Block* line : script.brokenLines)
    ast::forEachNode(*line, [&](const ast::Node& node) {
      require(node.range.begin <= node.range.end && node.range.end <= script.source.text().size(),
              {"a recovered node lies outside the text"});
    });
  readAsStream(bytes);
}

} // namespace
} // namespace rc::testing

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  rc::testing::check(rc::testing::asText(data, size));
  return 0;
}
