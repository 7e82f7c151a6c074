#include "driver/lsp/project.h"

#include "driver/analysis/sourced.h"
#include "driver/support/inputs.h"

namespace rc::driver::lsp {

void Project::addFolder(const std::string& path, int levels) {
  for (const std::string& script : scriptsNear(path, levels))
    workspace_.addSaved(script);
}

void Project::update(llvm::StringRef uri, std::int64_t version, std::string text) {
  const std::string path = pathOf(uri);
  auto script = std::make_shared<Script>(path, text);
  const bool isNew = !find(uri);
  const Document& document = documents_[uri.str()] = {uri.str(), version, std::move(text), script};
  if (isNew && path.starts_with('/'))
    addFolder(folderOf(path), 0);
  forgetReports(workspace_.programOf(unitOf(document)));
}

void Project::close(llvm::StringRef uri) {
  if (const Document* document = find(uri)) {
    workspace_.release(unitOf(*document));
    documents_.erase(uri.str());
    refresh();
  }
}

void Project::refresh() {
  workspace_.refresh();
  forgetReports(workspace_.everything());
}

void Project::forgetReports(const Units& units) {
  for (auto& [uri, document] : documents_)
    if (units.contains(workspace_.find(document.script->name))) {
      document.report.reset();
      document.isPublished = false;
    }
}

Document* Project::find(llvm::StringRef uri) {
  auto found = documents_.find(uri.str());
  return found == documents_.end() ? nullptr : &found->second;
}

const Unit& Project::unitOf(const Document& document) {
  // Through a link, two documents can be one file. The workspace has the one that was used last.
  const Unit* unit = workspace_.find(document.script->name);
  return unit && &unit->script() == document.script.get() ? *unit : workspace_.add(document.script);
}

const Report& Project::reportOf(Document& document) {
  if (!document.report)
    document.report =
        examine(Program(workspace_, unitOf(document)), warnings_.enabled(), warnings_.severity());
  return *document.report;
}

const Document* Project::documentOf(const Unit& unit) const {
  for (const auto& [uri, document] : documents_)
    if (document.script.get() == &unit.script())
      return &document;
  return nullptr;
}

std::string Project::uriOf(const Unit& unit) const {
  const Document* document = documentOf(unit);
  return document ? document->uri : fileUri(unit.script().name);
}

Positions Project::positionsOf(const Unit& unit) const {
  return {unit.script().source, encoding, documentOf(unit) != nullptr};
}

} // namespace rc::driver::lsp
