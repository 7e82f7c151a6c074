// A mode as GNU's chmod takes it, such as 644 or u+x,go-w.
#pragma once

#include <sys/stat.h>

#include <optional>
#include <string_view>
#include <vector>

namespace rc::tools {

class ModeChange {
public:
  static std::optional<ModeChange> parse(std::string_view text);

  /// The new permissions of a file whose `st_mode` is `mode`. `mask` is the umask.
  mode_t applyTo(mode_t mode, mode_t mask) const;

private:
  struct Action {
    /// The bits of the users that it names, or 0 for those that the umask allows.
    mode_t users;
    char operation;
    mode_t bits = 0;
    /// The bits of the user whose permissions it copies.
    mode_t model = 0;
    /// `X`
    bool searches = false;
    /// A directory keeps its set-ID bits unless they are named, or the number has five digits.
    bool clearsIds = false;
  };

  bool takeClause(std::string_view& text);

  std::vector<Action> actions_;
};

} // namespace rc::tools
