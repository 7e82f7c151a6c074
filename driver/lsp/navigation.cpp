// Definitions, references, renaming and symbols. rc's scope is dynamic, so within one program a
// name means one thing.
#include "driver/analysis/handlers.h"
#include "driver/analysis/sourced.h"
#include "driver/lsp/requests.h"
#include "driver/support/text.h"
#include "frontend/characters.h"

namespace rc::driver::lsp {
namespace {

/// Without its quotes, if it has any.
Range rangeOfName(const Unit& unit, const ast::Literal& name) {
  const bool hasQuotes = unit.script().source.text(name.range).starts_with('\'');
  return {name.range.begin + hasQuotes, name.range.end - hasQuotes};
}

/// In the order of the text.
std::vector<Range> rangesOf(const Unit& unit, Named named, bool definitions, bool others) {
  const Mentions& mentions = unit.mentions(named.space, named.name->text);
  std::vector<Range> ranges;
  for (const auto* list : {&mentions.definitions, &mentions.uses, &mentions.removals})
    if (list == &mentions.definitions ? definitions : others)
      for (const Mention& mention : *list)
        ranges.push_back(rangeOfName(unit, *mention.name));
  llvm::sort(ranges, [](Range a, Range b) { return a.begin < b.begin; });
  return ranges;
}

bool defines(const Unit* unit, Named named) {
  return !unit->mentions(named.space, named.name->text).definitions.empty();
}

bool anyDefines(const Units& units, Named named) {
  return llvm::any_of(units, [&](const Unit* unit) { return defines(unit, named); });
}

/// The scripts in which the name means what it does in the request's. A library's names are shared
/// by all that source it.
Units sharers(const Request& request, Named named) {
  Workspace& workspace = request.project.workspace();
  Units units = workspace.programOf(request.unit);
  // A script that sources no definition of a function has it from the script that started it.
  if (named.space == Space::Function && !isKnownProgram(named.name->text)) {
    const bool isInherited = !anyDefines(units, named);
    const Units all = workspace.everything();
    for (const Unit* unit : all)
      if (defines(unit, named) ? isInherited
                               : !rangesOf(*unit, named, false, true).empty() &&
                                     !anyDefines(workspace.programOf(*unit), named))
        units.insert(unit);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (std::size_t i = 0; i < units.size(); ++i)
    if (units[i]->names(named.space).contains(named.name->text))
      units.set_union(workspace.programOf(*units[i]));
  return units;
}

json::Array locations(const Request& request, const Units& units, Named named, bool definitions,
                      bool others) {
  json::Array all;
  for (const Unit* unit : units) {
    const Positions positions = request.project.positionsOf(*unit);
    for (Range range : rangesOf(*unit, named, definitions, others))
      all.push_back(json::Object{{"uri", request.project.uriOf(*unit)},
                                 {"range", positions.describe(range)}});
  }
  return all;
}

llvm::Error refuse(const std::string& reason) { return llvm::createStringError(asUtf8(reason)); }

llvm::Error checkRenamable(const Units& units, Named named) {
  const std::string_view name = named.name->text;
  if (named.space == Space::Variable
          ? !isIdentifier(name) || isNumber(name) || isSpecialVariable(name)
          : isOneOf(name, signalHandlers))
    return refuse(quote(name) + " has a meaning to rc");
  if (!anyDefines(units, named))
    return refuse(quote(name) + " is not defined in these scripts");
  // The text that the parser skipped may hold the name.
  for (const Unit* unit : units)
    if (!unit->script().errors.empty() && unit->script().source.text().find(name) != name.npos)
      return refuse(unit->script().name + " has a syntax error");
  return llvm::Error::success();
}

llvm::Error checkNewName(const Units& units, Named named, std::string_view name) {
  auto isPlain = [](char c) { return isWordByte(c) && !isWildcard(c) && c != '\\' && c != '/'; };
  const bool isValid = named.space == Space::Variable
                           ? isIdentifier(name) && !isNumber(name) && !isSpecialVariable(name)
                           : !name.empty() && llvm::all_of(name, isPlain) &&
                                 !isOneOf(name, signalHandlers) &&
                                 !isOneOf(name, "! @ ~ case fn for if in not switch while");
  if (!isValid)
    return refuse(quote(name) + " cannot be the name of this " +
                  (named.space == Space::Variable ? "variable" : "function"));
  for (const Unit* unit : units)
    if (name != named.name->text && unit->names(named.space).contains(name))
      return refuse(quote(name) + " is already used in " + unit->script().name);
  return llvm::Error::success();
}

/// Every function, and each variable where it is first set outside a function.
void addSymbols(Project& project, const Unit& unit, llvm::StringRef query, json::Array& symbols) {
  constexpr int functionKind = 12;
  constexpr int variableKind = 13;
  std::vector<const Mention*> found;
  for (Space space : {Space::Function, Space::Variable})
    for (const auto& [name, mentions] : unit.names(space))
      for (const Mention& mention : mentions.definitions) {
        if (name.empty() || !llvm::StringRef(name).contains_insensitive(query))
          break;
        if (space == Space::Variable &&
            (mention.within || mention.role != Mention::Role::Definition))
          continue;
        found.push_back(&mention);
        if (space == Space::Variable)
          break;
      }
  llvm::sort(found, [](const Mention* a, const Mention* b) {
    return a->name->range.begin < b->name->range.begin;
  });
  const Positions positions = project.positionsOf(unit);
  const std::string uri = project.uriOf(unit);
  for (const Mention* each : found)
    symbols.push_back(
        json::Object{{"name", asUtf8(each->name->text)},
                     {"kind", each->node->is<ast::Function>() ? functionKind : variableKind},
                     {"location", json::Object{{"uri", uri},
                                               {"range", positions.describe(each->node->range)}}}});
}

} // namespace

std::optional<Named> nameAt(const Request& request) {
  std::optional<Named> found;
  for (Space space : {Space::Function, Space::Variable})
    for (const auto& [name, mentions] : request.unit.names(space))
      for (const auto* list : {&mentions.definitions, &mentions.uses, &mentions.removals})
        for (const Mention& each : *list) {
          const std::uint32_t begin =
              each.node->is<ast::Variable>() ? each.node->range.begin : each.name->range.begin;
          // In `$a$b`, the place between the two belongs to the second.
          if (begin <= request.offset && request.offset <= each.name->range.end &&
              (!found || found->name->range.end < each.name->range.end))
            found = {space, each.name};
        }
  return found;
}

Answer definition(const Request& request) {
  if (const std::optional named = nameAt(request)) {
    const Units program = request.project.workspace().programOf(request.unit);
    return locations(request, anyDefines(program, *named) ? program : sharers(request, *named),
                     *named, true, false);
  }
  json::Array files;
  for (const ast::Word* word : request.unit.sources())
    if (holds(word->range, {request.offset, request.offset}))
      for (const std::string& path : findSourced(request.unit, *word, ""))
        files.push_back(
            json::Object{{"uri", fileUri(path)},
                         {"range", Positions("", request.project.encoding).describe(Range())}});
  return files;
}

Answer references(const Request& request) {
  const std::optional named = nameAt(request);
  const json::Object* context = request.parameters.getObject("context");
  const bool definitions = !context || context->getBoolean("includeDeclaration").value_or(true);
  return named ? locations(request, sharers(request, *named), *named, definitions, true)
               : json::Array();
}

Answer prepareRename(const Request& request) {
  const std::optional named = nameAt(request);
  if (!named)
    return nullptr;
  if (llvm::Error error = checkRenamable(sharers(request, *named), *named))
    return error;
  return request.positions.describe(rangeOfName(request.unit, *named->name));
}

Answer rename(const Request& request) {
  const std::optional named = nameAt(request);
  if (!named)
    return refuse("there is no function or variable here");
  const Units units = sharers(request, *named);
  const llvm::StringRef name = request.parameters.getString("newName").value_or("");
  if (llvm::Error error = checkRenamable(units, *named))
    return error;
  if (llvm::Error error = checkNewName(units, *named, name))
    return error;
  json::Object changes;
  for (const Unit* unit : units) {
    const Positions positions = request.project.positionsOf(*unit);
    json::Array edits;
    for (Range range : rangesOf(*unit, *named, true, true))
      edits.push_back(positions.edit(range, name));
    if (!edits.empty())
      changes[request.project.uriOf(*unit)] = std::move(edits);
  }
  return json::Object{{"changes", std::move(changes)}};
}

Answer documentSymbols(const Request& request) {
  json::Array symbols;
  addSymbols(request.project, request.unit, "", symbols);
  return symbols;
}

json::Value workspaceSymbols(Project& project, llvm::StringRef query) {
  json::Array symbols;
  for (const Unit* unit : project.workspace().everything())
    addSymbols(project, *unit, query, symbols);
  return symbols;
}

} // namespace rc::driver::lsp
