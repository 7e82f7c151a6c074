// mkdir [-p] [-m MODE] DIRECTORY...
#include "runtime/text/text.h"
#include "runtime/tools/files/errand.h"
#include "runtime/tools/files/mode_change.h"
#include "runtime/tools/files/paths.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <cerrno>

namespace rc::tools {
namespace {

/// What to ask of mkdir(2), and the bits to add if the umask or Linux leaves them out.
struct Wish {
  mode_t mode = ACCESSPERMS;
  mode_t insisted = 0;
};

class Maker {
public:
  Maker(Errand& errand, Wish wish, bool makesParents)
      : errand_(errand), files_(errand.files), gnu_(isGnu(errand.call)), wish_(wish),
        makesParents_(makesParents) {}

  bool make(const std::string& path) {
    if (makesParents_)
      return ensure(path, wish_);
    struct stat status;
    if (!gnu_ && files_.status(path.c_str(), status) == 0)
      return errand_.check(-EEXIST, {"% already exists", {path}, false});
    if (!errand_.isRehearsal())
      return check(create(path, wish_), path);
    const int error = files_.linkStatus(path.c_str(), status);
    return error == -ENOENT || check(error ? error : -EEXIST, path);
  }

private:
  bool check(int error, std::string_view path) {
    if (gnu_)
      return errand_.check(error, {"cannot create directory %", {path}});
    return errand_.check(error,
                         {"can't create %", {makesParents_ ? withoutTrailingSlashes(path) : path}});
  }

  /// What stands at `path`: 0 if that is good enough, ENOENT if nothing, or another error.
  int inspect(const std::string& path) {
    struct stat status;
    const int error = files_.status(path.c_str(), status);
    return error == 0 && gnu_ && !S_ISDIR(status.st_mode) ? -EEXIST : error;
  }

  bool ensure(const std::string& path, Wish wish) {
    const int found = inspect(path);
    if (found == 0)
      return true;
    // The real programs blame different parts of the path.
    struct stat link;
    if (found != -ENOENT || path.empty() || path == "." ||
        files_.linkStatus(std::string(withoutTrailingSlashes(path)).c_str(), link) == 0)
      return check(found == -ENOENT && !path.empty() ? -EEXIST : found, path);
    // GNU makes parents that their owner can write and search, whatever the umask says.
    if (!ensure(std::string(parentOf(path)), gnu_ ? Wish{ACCESSPERMS, S_IWUSR | S_IXUSR} : wish))
      return false;
    if (errand_.isRehearsal())
      return true;
    const int error = create(path, wish);
    // Another process may have been quicker.
    return (error == -EEXIST && inspect(path) == 0) || check(error, path);
  }

  int create(const std::string& path, Wish wish) {
    if (const int error = files_.makeDirectory(path.c_str(), wish.mode))
      return error;
    if ((wish.insisted & (files_.creationMask() | S_ISUID | S_ISGID)) == 0)
      return 0;
    struct stat made;
    if (const int error = files_.linkStatus(path.c_str(), made))
      return error;
    return files_.changeMode(path.c_str(), (made.st_mode & ALLPERMS) | wish.insisted);
  }

  Errand& errand_;
  Files& files_;
  const bool gnu_;
  const Wish wish_;
  const bool makesParents_;
};

std::optional<Wish> parseWish(Invocation& call, std::string_view text) {
  if (!isGnu(call)) {
    const auto number = takeInteger(text, 8);
    return number && text.empty() && *number <= ACCESSPERMS
               ? std::optional(Wish{static_cast<mode_t>(*number)})
               : std::nullopt;
  }
  // These could clear a set-ID bit that the directory inherits, or bring the umask back in.
  const std::optional change = ModeChange::parse(text);
  if (!change || text.find_first_of("st") != text.npos || (isDigit(text[0]) && text.size() > 4))
    return std::nullopt;
  // Before coreutils 9.0 the umask also held for the bits that symbols do not name.
  if (!isDigit(text[0]) && !call.standalone)
    return std::nullopt;
  const mode_t mode = change->applyTo(S_IFDIR | ACCESSPERMS, call.files().creationMask());
  return Wish{mode, mode};
}

} // namespace

Outcome mkdir(Invocation& call) {
  Options options(call, "pm:");
  std::optional wish = Wish{};
  while (const char letter = options.next()) {
    if (letter == 'm')
      wish = parseWish(call, options.value());
    if (letter == Options::unknown || !wish)
      return declined;
  }
  const Words paths = options.operands();
  if (paths.empty() && isGnu(call))
    return fail(call, 1, {"mkdir: missing operand"});
  // Plan 9's opens what it has made, and fails if that cannot be read.
  if (!isGnu(call) && !call.standalone && !(wish->mode & S_IRUSR & ~call.files().creationMask()))
    return declined;
  // One operand might lock the next out.
  if (paths.size() > 1 && (wish->mode & S_IRWXU) != S_IRWXU && !call.standalone)
    return declined;
  Errand errand(call, "mkdir");
  Maker maker(errand, *wish, options.has('p'));
  return errand.run(paths, false, [&](std::string_view path) {
    // With -p and -m, whether `a/.` counts as new depends on the program.
    return options.has('p') && options.has('m') && isNameless(path) ? errand.decline(path)
                                                                    : maker.make(std::string(path));
  });
}

} // namespace rc::tools
