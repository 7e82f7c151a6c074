// Completion and hover.
#include "driver/lsp/glossary.h"
#include "driver/lsp/requests.h"
#include "driver/support/text.h"
#include "frontend/characters.h"

#include <llvm/ADT/StringSet.h>

namespace rc::driver::lsp {
namespace {

/// Where the run of such bytes starts that ends at `offset`.
std::uint32_t startOfRun(std::string_view text, std::uint32_t offset, bool (*belongs)(char)) {
  while (offset > 0 && belongs(text[offset - 1]))
    --offset;
  return offset;
}

/// The line is often unfinished, so this goes by its text and not by the tree.
bool expectsCommand(llvm::StringRef before) {
  before = before.rtrim(blanks);
  const llvm::StringRef line = before.substr(before.rfind('\n') + 1).ltrim(blanks);
  const std::string_view last = before.substr(startOfRun(before, before.size(), isWordByte));
  if (line.ends_with("(") || line.ends_with(")"))
    return line.contains("if") || line.contains("while") ||
           (line.contains("for") && line.ends_with(")"));
  return (line.empty() && !before.ends_with("\\\n")) ||
         (!line.empty() && llvm::StringRef(";&|{").contains(line.back())) ||
         isOneOf(last, "! @ not builtin exec whatis");
}

json::Value markdown(std::string_view code, std::string_view prose) {
  return json::Object{
      {"kind", "markdown"},
      {"value", asUtf8("```rc\n" + std::string(code) + "\n```\n" + std::string(prose))}};
}

/// The comment on the lines directly above the one that starts at `lineStart`.
std::string commentAbove(llvm::StringRef text, std::size_t lineStart) {
  std::string comment;
  for (llvm::StringRef above = text.take_front(lineStart); above.consume_back("\n");) {
    const std::size_t start = above.rfind('\n') + 1;
    const llvm::StringRef line = above.substr(start).ltrim(blanks);
    if (!line.starts_with("#") || line.starts_with("#!"))
      break;
    comment.insert(0, line.ltrim("# \t").str() + "\n");
    above = above.take_front(start);
  }
  return comment;
}

json::Value describeDefinition(const Unit& unit, const Mention& definition) {
  const llvm::StringRef text = unit.script().source.text();
  const std::size_t start = text.rfind('\n', definition.name->range.begin) + 1;
  return markdown(text.slice(start, text.find('\n', start)).trim(), commentAbove(text, start));
}

/// The keyword at the position. Null if there is none, or if the word is only an argument.
const Term* keywordAt(const Request& request, Range& range) {
  const std::string_view text = request.text();
  range = {startOfRun(text, request.offset, isWordByte), request.offset};
  while (isWordByte(byteAt(text, range.end)))
    ++range.end;
  auto isHere = [&](const ast::Node& node) { return node.range.begin == range.begin; };
  auto startsConstruct = [&](const ast::Block* line) {
    return containsNode(*line, isHere) && !containsNode(*line, [&](const ast::Node& node) {
             return node.is<ast::Literal>() && isHere(node);
           });
  };
  const Script& script = request.unit.script();
  for (const Term& term : glossary)
    if (term.kind == Term::Kind::Keyword && term.name == script.source.text(range) &&
        (llvm::any_of(script.brokenLines, startsConstruct) ||
         llvm::any_of(script.lines, [&](const Line& line) {
           return holds(line.range, range) && startsConstruct(line.commands);
         })))
      return &term;
  return nullptr;
}

} // namespace

Answer completion(const Request& request) {
  constexpr int functionKind = 3;
  constexpr int variableKind = 6;
  constexpr int keywordKind = 14;
  const llvm::StringRef text = request.text();
  std::uint32_t start = startOfRun(text, request.offset, isNameByte);
  const llvm::StringRef before = text.take_front(start);
  const bool isVariable =
      before.ends_with("$") || before.ends_with("$#") || before.ends_with("$\"");
  if (!isVariable)
    start = startOfRun(text, request.offset, isWordByte);
  auto holdsPosition = [&](Range comment) {
    return comment.begin < request.offset && request.offset <= comment.end;
  };
  json::Array items;
  if ((!isVariable && !expectsCommand(text.take_front(start))) ||
      llvm::any_of(request.unit.script().comments, holdsPosition))
    return items;

  const json::Value range = request.positions.describe({start, request.offset});
  llvm::StringSet<> offered;
  auto offer = [&](llvm::StringRef name, int kind, std::string_view detail) {
    if (name.empty() || !json::isUTF8(name) || !offered.insert(name).second)
      return;
    json::Object item{{"label", name.str()},
                      {"kind", kind},
                      {"textEdit", json::Object{{"range", range}, {"newText", name.str()}}}};
    if (!detail.empty())
      item["detail"] = std::string(detail);
    items.push_back(std::move(item));
  };
  for (const Unit* unit : request.project.workspace().programOf(request.unit))
    for (const auto& [name, mentions] : unit->names(isVariable ? Space::Variable : Space::Function))
      if (!mentions.definitions.empty())
        offer(name, isVariable ? variableKind : functionKind, "");
  for (const Term& term : glossary)
    if ((term.kind == Term::Kind::Variable) == isVariable)
      offer(term.name,
            isVariable                         ? variableKind
            : term.kind == Term::Kind::Keyword ? keywordKind
                                               : functionKind,
            term.synopsis);
  return items;
}

Answer hover(const Request& request) {
  auto show = [&](json::Value contents, Range range) {
    return json::Object{{"contents", std::move(contents)},
                        {"range", request.positions.describe(range)}};
  };
  const std::optional named = nameAt(request);
  if (!named) {
    Range range;
    const Term* keyword = keywordAt(request, range);
    return keyword ? json::Value(show(markdown(keyword->synopsis, keyword->meaning), range))
                   : nullptr;
  }
  const bool isVariable = named->space == Space::Variable;
  const std::string_view name =
      isVariable && argumentIndex(named->name->text) ? "*" : named->name->text;
  const auto* term = llvm::find_if(glossary, [&](const Term& each) {
    return each.name == name && (each.kind == Term::Kind::Variable) == isVariable;
  });
  // A function hides a builtin, but rc's variables keep their meaning when they are set.
  if (!isVariable || term == glossary.end())
    for (const Unit* unit : request.project.workspace().programOf(request.unit))
      if (const auto& definitions = unit->mentions(named->space, name).definitions;
          !definitions.empty())
        return show(describeDefinition(*unit, definitions.front()), named->name->range);
  if (term == glossary.end())
    return nullptr;
  return show(markdown(term->synopsis, term->meaning), named->name->range);
}

} // namespace rc::driver::lsp
