#include "driver/lsp/server.h"

#include "driver/lsp/requests.h"
#include "driver/support/files.h"
#include "driver/support/flags.h"

namespace rc::driver {
namespace lsp {
namespace {

enum class Failure : std::int32_t {
  Parse = -32700,
  InvalidRequest = -32600,
  UnknownMethod = -32601,
  InvalidParameters = -32602,
  NotInitialised = -32002,
  Refused = -32803,
};

struct Method {
  llvm::StringLiteral name;
  Answer (*answer)(const Request&);
  bool hasPosition;
  /// Its answer names places in files that are not open, which may have changed unannounced.
  bool spansFiles;
};

constexpr Method methods[] = {
    {"textDocument/codeAction", codeActions, false, false},
    {"textDocument/completion", completion, true, false},
    {"textDocument/definition", definition, true, true},
    {"textDocument/documentSymbol", documentSymbols, false, false},
    {"textDocument/formatting", formatting, false, false},
    {"textDocument/hover", hover, true, false},
    {"textDocument/prepareRename", prepareRename, true, true},
    {"textDocument/references", references, true, true},
    {"textDocument/rename", rename, true, true},
};

/// An empty object stands in for one that is missing.
const json::Object& field(const json::Object& object, llvm::StringRef key) {
  static const json::Object empty;
  const json::Object* found = object.getObject(key);
  return found ? *found : empty;
}

const json::Array& listField(const json::Object& object, llvm::StringRef key) {
  static const json::Array empty;
  const json::Array* found = object.getArray(key);
  return found ? *found : empty;
}

json::Object failure(Failure code, std::string message) {
  return json::Object{
      {"error", json::Object{{"code", static_cast<int>(code)}, {"message", std::move(message)}}}};
}

json::Object success(json::Value result) { return json::Object{{"result", std::move(result)}}; }

class Server {
public:
  explicit Server(WarningOptions warnings) : project_(warnings) {}

  int run() {
    while (!hasExited_) {
      // Checking waits for a pause, so that it never falls behind a fast typist.
      if (state_ == State::Running && !transport_.hasInput())
        publishChanges();
      auto body = transport_.receive();
      if (!body)
        return fail(body.takeError());
      if (!*body)
        break;
      handle(**body);
    }
    return state_ == State::ShutDown ? 0 : 1;
  }

private:
  enum class State : std::uint8_t { New, Running, ShutDown };

  void send(json::Object message) {
    if (llvm::Error error = Transport::send(std::move(message)))
      hasExited_ = fail(std::move(error)) != 0;
  }

  void reply(json::Value id, json::Object response) {
    response["id"] = std::move(id);
    send(std::move(response));
  }

  void publish(llvm::StringRef uri, json::Object parameters) {
    parameters["uri"] = uri.str();
    send(json::Object{{"method", "textDocument/publishDiagnostics"},
                      {"params", std::move(parameters)}});
  }

  void publishChanges() {
    for (auto& [uri, document] : project_.documents())
      if (!std::exchange(document.isPublished, true))
        publish(uri, json::Object{{"version", document.version},
                                  {"diagnostics", diagnostics(project_, document)}});
  }

  void handle(const std::string& body) {
    llvm::Expected<json::Value> parsed = json::parse(asUtf8(body));
    if (!parsed)
      return reply(nullptr, failure(Failure::Parse, llvm::toString(parsed.takeError())));
    const json::Object* message = parsed->getAsObject();
    const std::optional<llvm::StringRef> method =
        message ? message->getString("method") : std::nullopt;
    const json::Value* id = message ? message->get("id") : nullptr;
    if (!method) {
      if (!message || (!message->get("result") && !message->get("error")))
        reply(id ? *id : nullptr, failure(Failure::InvalidRequest, "a message needs a method"));
    } else if (id) {
      // A client may wait for an answer to learn that its changes have been seen.
      if (state_ == State::Running)
        publishChanges();
      reply(*id, respond(*method, field(*message, "params")));
    } else if (*method == "exit") {
      hasExited_ = true;
    } else if (state_ == State::Running) {
      takeNotice(*method, field(*message, "params"));
    }
  }

  json::Object respond(llvm::StringRef name, const json::Object& parameters) {
    if (state_ == State::New)
      return name == "initialize"
                 ? success(initialise(parameters))
                 : failure(Failure::NotInitialised, "'initialize' must come first");
    if (state_ == State::ShutDown || name == "initialize")
      return failure(Failure::InvalidRequest, "it is too late for " + name.str());
    if (name == "shutdown") {
      state_ = State::ShutDown;
      return success(nullptr);
    }
    if (name == "workspace/symbol")
      return success(workspaceSymbols(project_, parameters.getString("query").value_or("")));
    const Method* method =
        llvm::find_if(methods, [&](const Method& each) { return each.name == name; });
    if (method == std::end(methods))
      return failure(Failure::UnknownMethod, "there is no method " + name.str());

    Document* document =
        project_.find(field(parameters, "textDocument").getString("uri").value_or(""));
    if (!document)
      return failure(Failure::InvalidParameters, "the document is not open");
    if (method->spansFiles)
      project_.workspace().refresh();
    const Unit& unit = project_.unitOf(*document);
    Positions positions = project_.positionsOf(unit);
    const std::optional offset = positions.offsetOf(parameters.get("position"));
    if (method->hasPosition && !offset)
      return failure(Failure::InvalidParameters, "the position is missing");
    Answer answer = method->answer(
        {project_, *document, unit, std::move(positions), parameters, offset.value_or(0)});
    return answer ? success(std::move(*answer))
                  : failure(Failure::Refused, llvm::toString(answer.takeError()));
  }

  /// The first of the client's that is known, or else the protocol's default.
  llvm::StringRef chooseEncoding(const json::Object& capabilities) {
    // In the order of the enumerators.
    constexpr llvm::StringLiteral names[] = {"utf-8", "utf-16", "utf-32"};
    for (const json::Value& offer : listField(field(capabilities, "general"), "positionEncodings"))
      if (const auto* name = llvm::find(names, offer.getAsString().value_or(""));
          name != std::end(names)) {
        project_.encoding = static_cast<Encoding>(name - names);
        break;
      }
    return names[static_cast<int>(project_.encoding)];
  }

  json::Value initialise(const json::Object& parameters) {
    constexpr int maxLevels = 8;
    constexpr int incremental = 2;
    state_ = State::Running;
    for (const json::Value& folder : listField(parameters, "workspaceFolders"))
      if (const json::Object* fields = folder.getAsObject(); fields && fields->getString("uri"))
        project_.addFolder(pathOf(*fields->getString("uri")), maxLevels);
    if (auto root = parameters.getString("rootUri");
        root && listField(parameters, "workspaceFolders").empty())
      project_.addFolder(pathOf(*root), maxLevels);
    json::Object capabilities{
        {"positionEncoding", chooseEncoding(field(parameters, "capabilities"))},
        {"textDocumentSync",
         json::Object{{"openClose", true}, {"change", incremental}, {"save", json::Object()}}},
        {"codeActionProvider", json::Object{{"codeActionKinds", {"quickfix", "source.fixAll"}}}},
        {"completionProvider", json::Object{{"triggerCharacters", json::Array{"$"}}}},
        {"renameProvider", json::Object{{"prepareProvider", true}}}};
    for (const char* name :
         {"definitionProvider", "documentFormattingProvider", "documentSymbolProvider",
          "hoverProvider", "referencesProvider", "workspaceSymbolProvider"})
      capabilities[name] = true;
    return json::Object{{"capabilities", std::move(capabilities)},
                        {"serverInfo", json::Object{{"name", "rcc"}}}};
  }

  /// Each change applies to the text that the one before it left.
  std::string changed(std::string text, const json::Array& changes) const {
    for (const json::Value& each : changes) {
      const json::Object* change = each.getAsObject();
      const std::optional<llvm::StringRef> inserted =
          change ? change->getString("text") : std::nullopt;
      if (!inserted)
        continue;
      if (!change->getObject("range"))
        text = inserted->str();
      else if (auto range = Positions(text, project_.encoding).rangeOf(change->get("range")))
        text.replace(range->begin, range->end - range->begin, inserted->str());
    }
    return text;
  }

  void takeNotice(llvm::StringRef name, const json::Object& parameters) {
    const json::Object& item = field(parameters, "textDocument");
    const llvm::StringRef uri = item.getString("uri").value_or("");
    const std::int64_t version = item.getInteger("version").value_or(0);
    if (name == "textDocument/didOpen" && !uri.empty()) {
      project_.workspace().refresh();
      project_.update(uri, version, item.getString("text").value_or("").str());
    } else if (name == "textDocument/didChange") {
      if (Document* document = project_.find(uri))
        project_.update(uri, version,
                        changed(document->text, listField(parameters, "contentChanges")));
    } else if (name == "textDocument/didClose" && project_.find(uri)) {
      project_.close(uri);
      publish(uri, json::Object{{"diagnostics", json::Array()}});
    } else if (name == "textDocument/didSave" || name == "workspace/didChangeWatchedFiles") {
      project_.refresh();
    }
  }

  Transport transport_;
  Project project_;
  State state_ = State::New;
  bool hasExited_ = false;
};

} // namespace
} // namespace lsp

int lspMain(llvm::ArrayRef<const char*> arguments) {
  WarningOptions warnings;
  for (const Argument& argument : parseArguments(arguments, ForCheck)) {
    if (argument.id != OPT_warning && argument.id != OPT_quiet)
      return usageError("'--lsp' takes only the -W options, not '" + argument.text + "'");
    if (llvm::Error error = warnings.apply(argument.text))
      return usageError(llvm::toString(std::move(error)));
  }
  return lsp::Server(warnings).run();
}

} // namespace rc::driver
