// What passes between a visitor, the program and its stand-in.
//
// A message is a version and then its fields, each ended by a NUL, which no word of rc can hold.
// Decoding gives nothing unless the bytes are exactly one well-formed message.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rc::visit {

/// What a visitor's command leaves for the next of the same visitor.
struct Memory {
  std::string status;
  bool ifNot = false;
  /// Where `cd` has led. Empty for the program's own folder.
  std::string folder;
};

struct Request {
  enum class Kind : char {
    Run = 'r',
    /// Asks for a `Report` on standard output, as if all names had just been defined.
    Describe = 'd',
  };
  Kind kind = Kind::Run;
  Memory memory;
  std::string commands;
};

struct Reply {
  enum class Kind : char {
    /// The program has heard the knock. One of the others follows.
    Admitted = 'a',
    Done = 'd',
    /// The same, by `exit`.
    Left = 'l',
    /// `Memory::status` says why, and the program is as it was.
    Failed = 'f',
  };
  Kind kind;
  Memory memory;
};

struct Change {
  enum class Kind : char { Variable = 'v', Function = 'f' };
  Kind kind;
  std::string name;
  /// A function has its body as whatis prints it, or nothing if it is removed.
  std::vector<std::string> words;
};
using Changes = std::vector<Change>;

/// The last words of a stand-in.
struct Report {
  Reply reply;
  Changes changes;
};

std::string encode(const Request& request);
std::string encode(const Reply& reply);
std::string encode(const Report& report);

std::optional<Request> decodeRequest(std::string_view bytes);
std::optional<Reply> decodeReply(std::string_view bytes);
std::optional<Report> decodeReport(std::string_view bytes);

} // namespace rc::visit
