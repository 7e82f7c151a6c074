#include "runtime/observe/attach/messages.h"

namespace rc::visit {
namespace {

constexpr std::string_view version = "rcc-attach 1";
// A report has one of these before each word and change, and at its end.
constexpr char wordMark = 'w';
constexpr char endMark = '.';

struct Writer {
  Writer& text(std::string_view field) {
    bytes.append(field) += '\0';
    return *this;
  }
  template <class Letter> Writer& letter(Letter field) {
    return text(std::string(1, static_cast<char>(field)));
  }
  Writer& memory(const Memory& memory) {
    return text(memory.status).letter('0' + memory.ifNot).text(memory.folder);
  }

  std::string bytes = std::string(version) + '\0';
};

/// After a mistake it gives empty fields, so a caller need only ask at the end.
class Reader {
public:
  explicit Reader(std::string_view bytes) : rest_(bytes) { require(text() == version); }

  std::string text() {
    const std::size_t end = rest_.find('\0');
    if (!require(end != std::string_view::npos))
      return "";
    std::string field(rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
    return field;
  }
  /// Takes the next field if it is this letter.
  template <class Letter> bool skip(Letter letter) {
    const char field[] = {static_cast<char>(letter), '\0'};
    if (!rest_.starts_with(std::string_view(field, 2)))
      return false;
    rest_.remove_prefix(2);
    return true;
  }
  template <class Letter> Letter oneOf(std::initializer_list<Letter> letters) {
    for (Letter letter : letters)
      if (skip(letter))
        return letter;
    require(false);
    return *letters.begin();
  }
  Memory memory() { return {text(), oneOf({'0', '1'}) == '1', text()}; }
  Reply reply() {
    using enum Reply::Kind;
    return {oneOf({Admitted, Done, Left, Failed}), memory()};
  }

  bool require(bool holds) {
    if (!holds)
      rest_ = {};
    return isGood_ &= holds;
  }
  bool isGood() const { return isGood_; }
  template <class Message> std::optional<Message> finish(Message message) {
    return require(rest_.empty()) ? std::optional(std::move(message)) : std::nullopt;
  }

private:
  std::string_view rest_;
  bool isGood_ = true;
};

} // namespace

std::string encode(const Request& request) {
  return Writer().letter(request.kind).memory(request.memory).text(request.commands).bytes;
}

std::string encode(const Reply& reply) {
  return Writer().letter(reply.kind).memory(reply.memory).bytes;
}

std::string encode(const Report& report) {
  Writer writer{encode(report.reply)};
  for (const Change& change : report.changes) {
    writer.letter(change.kind).text(change.name);
    for (const std::string& word : change.words)
      writer.letter(wordMark).text(word);
  }
  return std::move(writer.letter(endMark).bytes);
}

std::optional<Request> decodeRequest(std::string_view bytes) {
  using enum Request::Kind;
  Reader reader(bytes);
  return reader.finish(Request{reader.oneOf({Run, Describe}), reader.memory(), reader.text()});
}

std::optional<Reply> decodeReply(std::string_view bytes) {
  Reader reader(bytes);
  return reader.finish(reader.reply());
}

std::optional<Report> decodeReport(std::string_view bytes) {
  using Kind = Change::Kind;
  Reader reader(bytes);
  Report report{reader.reply()};
  while (reader.isGood() && !reader.skip(endMark)) {
    Change change{reader.oneOf({Kind::Variable, Kind::Function}), reader.text()};
    while (reader.skip(wordMark))
      change.words.push_back(reader.text());
    reader.require(change.kind == Kind::Variable || change.words.size() <= 1);
    report.changes.push_back(std::move(change));
  }
  return reader.finish(std::move(report));
}

} // namespace rc::visit
