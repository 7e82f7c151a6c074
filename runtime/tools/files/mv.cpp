// mv [-fT] SOURCE... DESTINATION
#include "runtime/text/text.h"
#include "runtime/tools/files/copier.h"
#include "runtime/tools/files/remover.h"
#include "runtime/tools/table.h"

#include <unistd.h>

#include <cerrno>

namespace rc::tools {
namespace {

class Mover {
public:
  Mover(Errand& errand, bool forces) : errand_(errand), files_(errand.files), forces_(forces) {}

  bool move(const Transfer& transfer) {
    const auto& [from, to] = transfer;
    struct stat source, old;
    if (!errand_.check(files_.linkStatus(from.c_str(), source), {"cannot stat %", {from}}))
      return false;
    if (isNameless(from) || endsInFollowedLink(files_, from) || endsInFollowedLink(files_, to))
      return errand_.decline(from);
    const int absence = files_.linkStatus(to.c_str(), old);
    if (absence == 0 ? !mayReplace(transfer, source, old)
                     : absence != -ENOENT && !errand_.check(absence, {"cannot stat %", {to}}))
      return false;

    if (errand_.isRehearsal()) {
      struct stat parent;
      return files_.status(std::string(parentOf(to)).c_str(), parent) != 0 ||
             parent.st_dev == source.st_dev || rehearseCrossing(transfer);
    }
    const int error = files_.rename(from.c_str(), to.c_str());
    if (error == -EXDEV)
      return cross(transfer, absence ? nullptr : &old);
    if (error == -EINVAL)
      return errand_.refuse({"cannot move % to a subdirectory of itself, %", {from, to}});
    return errand_.check(error, {"cannot move % to %", {from, to}});
  }

private:
  bool mayReplace(const Transfer& transfer, const struct stat& source, const struct stat& old) {
    const auto& [from, to] = transfer;
    // A link that took the place of its own target would be all that is left of it.
    struct stat target;
    if (isSameFile(source, old) ||
        (S_ISLNK(source.st_mode) && files_.status(from.c_str(), target) == 0 &&
         isSameFile(target, old)))
      return errand_.refuse({"% and % are the same file", {from, to}});
    if (S_ISDIR(source.st_mode) != S_ISDIR(old.st_mode))
      return errand_.refuse({S_ISDIR(old.st_mode)
                                 ? "cannot overwrite directory % with non-directory"
                                 : "cannot overwrite non-directory % with directory %",
                             {to, from}});
    // Versions word it differently if the directory is not empty.
    const bool mayFail = S_ISDIR(old.st_mode) && !errand_.call.standalone;
    const bool asks = !forces_ && !S_ISLNK(old.st_mode) && errand_.call.isTerminal(0) &&
                      files_.access(to.c_str(), W_OK) != 0;
    return !(mayFail || asks) || errand_.decline(to);
  }

  bool rehearseCrossing(const Transfer& transfer) {
    return copier_.copy(transfer) && remover_.remove(transfer.from);
  }

  /// The source goes only when the whole copy has been written and closed.
  bool cross(const Transfer& transfer, const struct stat* old) {
    const auto& [from, to] = transfer;
    // Two mounts of one file system look alike, so this may be the first that is known of it.
    copier_.forget();
    if (!errand_.rehearse([&] { rehearseCrossing(transfer); }))
      return false;
    const int error = !old                    ? 0
                      : S_ISDIR(old->st_mode) ? files_.removeDirectory(to.c_str())
                                              : files_.removeFile(to.c_str());
    return errand_.check(
               error, {"inter-device move failed: % to %; unable to remove target", {from, to}}) &&
           copier_.copy(transfer) && remover_.remove(from);
  }

  Errand& errand_;
  Files& files_;
  const bool forces_;
  Copier copier_{errand_, {.recurses = true, .preserves = true, .keepsLinks = true, .moves = true}};
  Remover remover_{.errand = errand_, .recurses = true};
};

} // namespace

Outcome gnuMv(Invocation& call) {
  Options options(call, "fT");
  if (!options.scan())
    return declined;
  std::vector<Transfer> transfers;
  const Destination kind = options.has('T') ? Destination::IsFile : Destination::MayBeDirectory;
  if (const auto outcome = planTransfers(call, "mv", options.operands(), kind, transfers))
    return *outcome;
  Errand errand(call, "mv");
  Mover mover(errand, options.has('f'));
  return errand.run(transfers, false, [&](const Transfer& each) { return mover.move(each); });
}

} // namespace rc::tools
