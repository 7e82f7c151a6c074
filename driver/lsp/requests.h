// The answers to the requests about a document.
#pragma once

#include "driver/lsp/project.h"

namespace rc::driver::lsp {

struct Request {
  Project& project;
  Document& document;
  const Unit& unit;
  const Positions positions;
  const json::Object& parameters;
  /// Of the request's position, if it has one.
  std::uint32_t offset;

  std::string_view text() const { return unit.script().source.text(); }
};

/// An error's message is for the person at the editor.
using Answer = llvm::Expected<json::Value>;

// edits.cpp
json::Value diagnostics(Project& project, Document& document);
Answer codeActions(const Request& request);
Answer formatting(const Request& request);

// navigation.cpp
Answer definition(const Request& request);
Answer references(const Request& request);
Answer prepareRename(const Request& request);
Answer rename(const Request& request);
Answer documentSymbols(const Request& request);
json::Value workspaceSymbols(Project& project, llvm::StringRef query);

struct Named {
  Space space;
  const ast::Literal* name;
};

/// The function or variable that the request's position is on, or directly after.
std::optional<Named> nameAt(const Request& request);

// assistance.cpp
Answer completion(const Request& request);
Answer hover(const Request& request);

} // namespace rc::driver::lsp
