#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/plan9_file.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace rc::tools {
namespace {

/// Files named one after another are sorted together; each directory is sorted apart. The listing
/// is held until the end, so that any doubt can still decline.
class Lister {
public:
  Lister(Invocation& call, const Options& options) : call_(call), options_(options) {}

  Outcome run() {
    const Words names = options_.operands();
    if (names.empty() && !list(".", false))
      return declined;
    for (const std::string_view name : names)
      if (!list(std::string(withoutTrailingSlashes(name)), true))
        return declined;
    flush();
    std::string_view rest = out_;
    for (const auto& [position, message] : complaints_) {
      const std::size_t size = position - (out_.size() - rest.size());
      call_.write(rest.substr(0, size));
      rest.remove_prefix(size);
      complain(call_, {message});
    }
    call_.write(rest);
    return complaints_.empty() ? 0 : 1;
  }

private:
  struct Entry {
    std::string path;
    std::string_view mark;

    /// Entries are ordered by directory and then by name. A bare name counts as a directory.
    std::pair<std::string_view, std::string_view> key() const {
      const std::string_view whole = path;
      const std::size_t slash = std::min(whole.rfind('/'), whole.size());
      return {whole.substr(0, slash), whole.substr(slash)};
    }
  };

  bool list(const std::string& path, bool named) {
    if (!isPrintable(path))
      return false;
    Plan9File file;
    if (const int error = describePlan9File(call_, path.c_str(), file))
      return note(path, error);
    if (!file.isDirectory || options_.has('d')) {
      pending_.push_back({path, markOf(file)});
      return path != "/";
    }
    flush();
    std::vector<std::string> names;
    if (const int error = call_.files().listDirectory(path.c_str(), names))
      return call_.standalone && note(path, error);
    const std::string prefix = !named ? "" : path == "/" ? path : path + '/';
    for (const std::string& name : names) {
      // Without -F one look is enough to tell whether the directory can be searched.
      const bool looks = options_.has('F') || &name == names.data();
      if (!isPrintable(name) || (looks && describePlan9File(call_, (prefix + name).c_str(), file)))
        return false;
      pending_.push_back({prefix + name, markOf(file)});
    }
    flush();
    return true;
  }

  /// Scripts ask ls whether files exist, so that error is worth reporting from here.
  bool note(const std::string& path, int error) {
    complaints_.emplace_back(out_.size(), "ls: " + path + ": " + std::strerror(-error));
    return error == -ENOENT || error == -ENOTDIR || (call_.standalone && error != -ENOTSUP);
  }

  bool isPrintable(std::string_view name) const {
    return call_.standalone || isUtf8(name, longestRune(call_.dialect));
  }

  std::string_view markOf(const Plan9File& file) const {
    return !options_.has('F') ? "" : file.isDirectory ? "/" : file.isExecutable ? "*" : "";
  }

  void flush() {
    std::sort(pending_.begin(), pending_.end(),
              [](const Entry& a, const Entry& b) { return a.key() < b.key(); });
    for (const Entry& entry : pending_) {
      if (options_.has('m'))
        out_ += "[] "; // Unix does not record who last changed a file.
      appendQuoted(entry.path);
      out_.append(entry.mark) += '\n';
    }
    pending_.clear();
  }

  bool needsQuotes(std::string_view path) const {
    constexpr std::string_view special = "#$&'()*;<=>?[\\]^`{|}";
    while (!path.empty()) {
      const std::string_view rune = path.substr(0, std::max<std::size_t>(characterLength(path), 1));
      path.remove_prefix(rune.size());
      if (!isHigh(rune[0]) ? rune[0] <= ' ' || contains(special, rune[0])
                           : call_.dialect == Dialect::Plan9port)
        return true;
      // 9base looks only at the low byte of a character's number.
      if (rune.size() > 1) {
        const char low = static_cast<char>((rune[rune.size() - 2] & 3) << 6 | (rune.back() & 0x3f));
        if (low == '\0' || contains(special, low))
          return true;
      }
    }
    return false;
  }

  void appendQuoted(std::string_view path) {
    if (options_.has('Q') || !needsQuotes(path)) {
      out_ += path;
      return;
    }
    out_ += '\'';
    for (const char c : path)
      out_.append(c == '\'' ? 2 : 1, c);
    out_ += '\'';
  }

  Invocation& call_;
  const Options& options_;
  std::vector<Entry> pending_;
  std::string out_;
  /// Each with the length of the output that precedes it.
  std::vector<std::pair<std::size_t, std::string>> complaints_;
};

} // namespace

Outcome plan9Ls(Invocation& call) {
  Options options(call, "dmFQ");
  return options.scan() ? Lister(call, options).run() : declined;
}

} // namespace rc::tools
