// What `rcc check` and `rcc fmt` have to say, as diagnostics and edits.
#include "driver/format/formatter.h"
#include "driver/lsp/requests.h"
#include "driver/support/text.h"

namespace rc::driver::lsp {
namespace {

json::Value describe(const Problem& problem, const Document& document, const Positions& positions) {
  constexpr int error = 1;
  constexpr int warning = 2;
  json::Object result{
      {"range", positions.describe(problem.diagnostic.range)},
      {"severity", problem.isError() ? error : warning},
      {"source", "rcc"},
      {"code", llvm::StringRef(problem.warning ? nameOf(*problem.warning) : "syntax")},
      {"message", asUtf8(problem.diagnostic.message)}};
  if (const auto& note = problem.note)
    result["relatedInformation"] = json::Array{
        json::Object{{"location", json::Object{{"uri", document.uri},
                                               {"range", positions.describe(note->range)}}},
                     {"message", asUtf8(note->message)}}};
  return result;
}

json::Value replacementOf(const Request& request, const Diagnostic& diagnostic) {
  std::string text;
  for (char c : *diagnostic.replacement)
    text.append(c == '\n' && request.unit.script().source.hadCrLf(), '\r') += c;
  return request.positions.edit(diagnostic.range, text);
}

/// A client may ask for some kinds of action only, and for all below a kind.
bool wants(const Request& request, llvm::StringRef kind) {
  const json::Object* context = request.parameters.getObject("context");
  const json::Array* only = context ? context->getArray("only") : nullptr;
  return !only || llvm::any_of(*only, [&](const json::Value& each) {
    return kind.starts_with(each.getAsString().value_or("?"));
  });
}

} // namespace

json::Value diagnostics(Project& project, Document& document) {
  // More help nobody, and slow the editor down.
  constexpr std::size_t maxProblems = 200;
  const Report& report = project.reportOf(document);
  const Positions positions = project.positionsOf(project.unitOf(document));
  json::Array all;
  for (const Problem& problem : report)
    if (all.size() < maxProblems || !problem.warning)
      all.push_back(describe(problem, document, positions));
  return all;
}

Answer codeActions(const Request& request) {
  const std::optional<Range> asked = request.positions.rangeOf(request.parameters.get("range"));
  auto changes = [&](json::Array edits) {
    return json::Object{{"changes", json::Object{{request.document.uri, std::move(edits)}}}};
  };
  json::Array actions;
  json::Array certain;
  std::uint32_t mendedEnd = 0;
  for (const Problem& problem : request.project.reportOf(request.document)) {
    const Diagnostic& each = problem.diagnostic;
    if (!each.replacement)
      continue;
    if (problem.isCertain && each.range.begin >= mendedEnd) {
      certain.push_back(replacementOf(request, each));
      mendedEnd = each.range.end;
    }
    if (asked && asked->begin <= each.range.end && each.range.begin <= asked->end &&
        wants(request, "quickfix"))
      actions.push_back(json::Object{
          {"title", asUtf8("Replace " + quote(request.unit.script().source.text(each.range)) +
                           " with " + quote(llvm::StringRef(*each.replacement).ltrim("\n\t")))},
          {"kind", "quickfix"},
          {"isPreferred", problem.isCertain},
          {"diagnostics", json::Array{describe(problem, request.document, request.positions)}},
          {"edit", changes(json::Array{replacementOf(request, each)})}});
  }
  if (!certain.empty() && wants(request, "source.fixAll"))
    actions.push_back(json::Object{{"title", "Mend all that cannot work as it is written"},
                                   {"kind", "source.fixAll"},
                                   {"edit", changes(std::move(certain))}});
  return actions;
}

Answer formatting(const Request& request) {
  const Script& script = request.unit.script();
  const std::string_view before = request.document.text;
  // Editors format on saving, and the diagnostics already say why this cannot be done.
  const std::optional<std::string> formatted =
      script.errors.empty() && !isShScript(request.text()) ? format(script, before) : std::nullopt;
  if (!formatted)
    return nullptr;

  // Only runs of blanks differ. An edit for each leaves the cursor and the marks where they are.
  const llvm::StringRef space = " \t\r\n";
  const Positions positions(before, request.project.encoding);
  json::Array edits;
  llvm::StringRef old = before;
  for (llvm::StringRef fresh = *formatted; !old.empty() || !fresh.empty();) {
    const auto start = static_cast<std::uint32_t>(before.size() - old.size());
    const llvm::StringRef oldGap = old.take_front(old.find_first_not_of(space));
    const llvm::StringRef freshGap = fresh.take_front(fresh.find_first_not_of(space));
    old = old.substr(oldGap.size());
    fresh = fresh.substr(freshGap.size());
    // A continuation that leads to no word is dropped like a blank.
    const bool dropsByte = !old.empty() && !fresh.starts_with(old.take_front());
    const auto end = static_cast<std::uint32_t>(start + oldGap.size() + dropsByte);
    if (oldGap != freshGap || dropsByte)
      edits.push_back(positions.edit({start, end}, freshGap));
    old = old.substr(1);
    fresh = fresh.substr(!dropsByte);
  }
  return edits;
}

} // namespace rc::driver::lsp
