// What the server knows: the client's open documents, and the saved scripts around them.
#pragma once

#include "driver/analysis/program.h"
#include "driver/check/check.h"
#include "driver/lsp/places.h"

namespace rc::driver::lsp {

struct Document {
  std::string uri;
  std::int64_t version = 0;
  /// As the client has it, with its own line ends.
  std::string text;
  std::shared_ptr<const Script> script;
  /// Nothing until the document has been checked since the last change that bears on it.
  std::optional<Report> report;
  bool isPublished = false;
};

class Project {
public:
  explicit Project(WarningOptions warnings) : warnings_(warnings) {}

  /// Takes in the scripts of a folder and of so many levels below it.
  void addFolder(const std::string& path, int levels);

  /// Opens the document, or replaces its text.
  void update(llvm::StringRef uri, std::int64_t version, std::string text);
  void close(llvm::StringRef uri);
  /// Takes in changes to files that are not open.
  void refresh();

  /// Null unless it is open.
  Document* find(llvm::StringRef uri);
  std::map<std::string, Document>& documents() { return documents_; }

  Workspace& workspace() { return workspace_; }
  const Unit& unitOf(const Document& document);
  const Report& reportOf(Document& document);

  std::string uriOf(const Unit& unit) const;
  Positions positionsOf(const Unit& unit) const;

  Encoding encoding = Encoding::Utf16;

private:
  const Document* documentOf(const Unit& unit) const;
  void forgetReports(const Units& units);

  WarningOptions warnings_;
  Workspace workspace_;
  /// By URI.
  std::map<std::string, Document> documents_;
};

} // namespace rc::driver::lsp
