#include "runtime/tools/files/copier.h"

#include "runtime/text/text.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <map>

namespace rc::tools {
namespace {

/// Whether `path`, which need not exist, is somewhere below `directory`.
bool isWithin(Files& files, std::string_view path, const struct stat& directory) {
  struct stat below{}, status;
  for (std::string above(isNameless(path) ? path : parentOf(path));
       files.status(above.c_str(), status) == 0 && !isSameFile(status, below); above += "/..") {
    if (isSameFile(status, directory))
      return true;
    below = status;
  }
  return false;
}

bool isPlain(const struct stat& file) {
  return S_ISREG(file.st_mode) || (S_ISCHR(file.st_mode) && file.st_rdev == nullDevice);
}

/// Whether the real program would do better: it shares blocks, and keeps holes.
bool isBulky(const struct stat& file) {
  return file.st_size > Sources::usualLimit ||
         file.st_size > std::max<off_t>(file.st_blocks * 512, 4095);
}

} // namespace

bool Copier::copy(const Transfer& transfer) {
  Job job{transfer, {}, {}, 0};
  const char* from = job.from.c_str();
  const int error =
      manner_.recurses ? files_.linkStatus(from, job.source) : files_.status(from, job.source);
  return errand_.check(error, {"cannot stat %", {job.from}}) && copy(job);
}

bool Copier::copy(Job& job) {
  const bool isDirectory = S_ISDIR(job.source.st_mode);
  if (isDirectory && !manner_.recurses)
    return errand_.refuse({"-r not specified; omitting directory %", {job.from}});
  if (!manner_.moves && !inspectDestination(job))
    return false;
  if (isDirectory && job.depth == 0 && isWithin(files_, job.to, job.source))
    return errand_.refuse({"cannot copy a directory, %, into itself, %", {job.from, job.to}});
  if (!isUsual(job))
    return errand_.decline(job.from);
  if (isDirectory)
    return copyDirectory(job);
  if (errand_.isRehearsal())
    return true;
  return (S_ISLNK(job.source.st_mode) ? copyLink(job) : copyFile(job)) && preserve(job);
}

bool Copier::inspectDestination(Job& job) {
  const mode_t kind = job.source.st_mode;
  const bool follows = !S_ISDIR(kind) && !S_ISLNK(kind);
  struct stat old;
  const int error =
      follows ? files_.status(job.to.c_str(), old) : files_.linkStatus(job.to.c_str(), old);
  if (error == -ENOENT) {
    return !follows || files_.linkStatus(job.to.c_str(), old) != 0 ||
           errand_.refuse({"not writing through dangling symlink %", {job.to}});
  }
  if (!errand_.check(error, {"cannot stat %", {job.to}}))
    return false;
  job.old = old;
  struct stat target;
  if (isSameFile(old, job.source) ||
      (S_ISLNK(kind) && files_.status(job.from.c_str(), target) == 0 && isSameFile(old, target)))
    return errand_.refuse({"% and % are the same file", {job.from, job.to}});
  return S_ISDIR(kind) == S_ISDIR(old.st_mode) ||
         errand_.refuse({S_ISDIR(kind) ? "cannot overwrite non-directory % with directory %"
                                       : "cannot overwrite directory % with non-directory",
                         {job.to, job.from}});
}

bool Copier::isUsual(const Job& job) {
  Invocation& call = errand_.call;
  const struct stat& source = job.source;
  if (S_ISDIR(source.st_mode)) {
    if (job.depth == deepestTree || (files_.creationMask() & S_IRWXU) ||
        endsInFollowedLink(files_, job.to))
      return false;
  } else {
    if (manner_.recurses && !S_ISREG(source.st_mode) && !S_ISLNK(source.st_mode))
      return false;
    if (!call.standalone && !S_ISLNK(source.st_mode) &&
        (!isPlain(source) || isBulky(source) || (job.old && !isPlain(*job.old))))
      return false;
  }
  // The real program links a file that it meets again, and refuses such a directory.
  const bool isTracked = S_ISDIR(source.st_mode) || (manner_.keepsLinks && source.st_nlink > 1);
  if (isTracked && errand_.isRehearsal() && !met_.emplace(source.st_dev, source.st_ino).second)
    return false;
  return !manner_.preserves || canPreserve(job);
}

bool Copier::canPreserve(const Job& job) {
  Invocation& call = errand_.call;
  const mode_t kind = job.source.st_mode & S_IFMT;
  const auto isReachedByLink = [&](const std::string& path) {
    struct stat name;
    return kind != S_IFLNK && files_.linkStatus(path.c_str(), name) == 0 && S_ISLNK(name.st_mode);
  };
  if (kind == S_IFCHR || (!manner_.recurses && isReachedByLink(job.from)) ||
      (job.depth == 0 && liesExposed(call, job.to)))
    return false;

  // An access list would be lost, or be inherited from the new directory.
  const std::string parent = joinPath(parentOf(job.to), ".");
  if (files_.hasAttributes(job.from.c_str()) != 0 || files_.hasAttributes(parent.c_str()) > 0)
    return false;
  // Whether a special bit that the copy already has is cleared depends on how cp was built.
  struct stat above;
  if (!job.old)
    return call.standalone || kind != S_IFDIR || files_.status(parent.c_str(), above) != 0 ||
           !(above.st_mode & S_ISGID);
  const struct stat& old = *job.old;
  const uid_t user = call.machine().user();
  return (old.st_mode & ~ACCESSPERMS) == kind && (user == 0 || old.st_uid == user) &&
         (!manner_.keepsLinks || kind == S_IFDIR || old.st_nlink == 1) &&
         !isReachedByLink(job.to) && files_.hasAttributes(job.to.c_str()) == 0;
}

bool Copier::copyFile(const Job& job) {
  std::unique_ptr<Input> input;
  if (!errand_.check(files_.open(job.from.c_str(), input),
                     {"cannot open % for reading", {job.from}}))
    return false;

  const char* to = job.to.c_str();
  std::unique_ptr<Output> output;
  int error = job.old ? files_.create(to, false, output) : 0;
  // Only a fault of the file's own is a reason to give it up.
  if (manner_.forces && (error == -EACCES || error == -ETXTBSY || error == -EPERM)) {
    error = files_.removeFile(to);
    if (!errand_.check(error, {"cannot remove %", {job.to}}))
      return false;
  }
  // Until it has its owner, nobody else may open it.
  const mode_t mode = job.source.st_mode & (manner_.preserves ? S_IRWXU : ACCESSPERMS);
  if (error == 0 && !output)
    error = files_.createNew(to, mode, output);
  if (!errand_.check(error == -EISDIR ? -ENOTDIR : error,
                     {"cannot create regular file %", {job.to}}))
    return false;

  const auto buffer = std::make_unique_for_overwrite<char[]>(blockSize);
  while (const long count = input->read({buffer.get(), blockSize})) {
    if (!errand_.check(std::min(count, 0L), {"error reading %", {job.from}}) ||
        !errand_.check(output->write(std::string_view(buffer.get(), count)),
                       {"error writing %", {job.to}}))
      return false;
  }
  return errand_.check(output->close(), {"failed to close %", {job.to}});
}

bool Copier::copyLink(const Job& job) {
  std::string target;
  return errand_.check(files_.readLink(job.from.c_str(), target),
                       {"cannot read symbolic link %", {job.from}}) &&
         errand_.check(job.old ? files_.removeFile(job.to.c_str()) : 0,
                       {"cannot remove %", {job.to}}) &&
         errand_.check(files_.makeSymbolicLink(target.c_str(), job.to.c_str()),
                       {"cannot create symbolic link %", {job.to}});
}

bool Copier::copyDirectory(const Job& job) {
  if (errand_.isRehearsal())
    return copyEntries(job);
  const char* to = job.to.c_str();
  // It must be writable until it is full.
  const mode_t mode = manner_.preserves ? S_IRWXU : (job.source.st_mode & ALLPERMS) | S_IRWXU;
  if (!job.old &&
      !errand_.check(files_.makeDirectory(to, mode), {"cannot create directory %", {job.to}}))
    return false;
  const bool isWhole = copyEntries(job);
  if (errand_.isDeclined())
    return false;
  const mode_t lent = S_IRWXU & ~job.source.st_mode;
  if (job.old || manner_.preserves || lent == 0)
    return preserve(job) && isWhole;
  struct stat made;
  const int error = files_.status(to, made);
  return errand_.check(error ? error : files_.changeMode(to, made.st_mode & ALLPERMS & ~lent),
                       {"setting permissions for %", {job.to}}) &&
         isWhole;
}

bool Copier::copyEntries(const Job& job) {
  std::vector<std::string> names;
  if (!errand_.check(files_.listDirectory(job.from.c_str(), names),
                     {"cannot access %", {job.from}}))
    return false;
  std::vector<Job> entries;
  const bool areFound = errand_.forEach(names, [&](const std::string& name) {
    Job entry{{joinPath(job.from, name), joinPath(job.to, name)}, {}, {}, job.depth + 1};
    if (!errand_.check(files_.linkStatus(entry.from.c_str(), entry.source),
                       {"cannot stat %", {entry.from}}))
      return false;
    entries.push_back(std::move(entry));
    return true;
  });
  // GNU's order, which some file systems show in a listing of the copy.
  std::multimap<ino_t, Job*> byNumber;
  for (Job& entry : entries)
    byNumber.emplace(entry.source.st_ino, &entry);
  return errand_.forEach(byNumber, [&](const auto& entry) { return copy(*entry.second); }) &&
         areFound;
}

bool Copier::preserve(const Job& job) {
  if (!manner_.preserves)
    return true;
  const auto keep = [&](int error, std::string_view format) {
    if (!manner_.moves)
      return errand_.check(error, {format, {job.to}});
    errand_.warn(error, {format, {job.to}});
    return true;
  };
  const char* to = job.to.c_str();
  const struct stat& source = job.source;
  const timespec times[] = {source.st_atim, source.st_mtim};
  if (!keep(files_.changeTimes(to, times, AT_SYMLINK_NOFOLLOW), "preserving times for %"))
    return false;

  mode_t mode = source.st_mode & ALLPERMS;
  struct stat made{};
  const bool isOwned = files_.linkStatus(to, made) == 0 && made.st_uid == source.st_uid &&
                       made.st_gid == source.st_gid;
  // As in Debian's build, a new directory goes on handing down its parent's group.
  if (S_ISDIR(source.st_mode) && mode <= ACCESSPERMS)
    mode |= made.st_mode & S_ISGID;
  if (const int error = isOwned ? 0 : files_.changeOwner(to, source.st_uid, source.st_gid)) {
    // Only root may give a file away. The copy must not then lend out our own rights.
    mode &= ACCESSPERMS;
    if ((error == -EPERM || error == -EINVAL) && errand_.call.machine().user() != 0)
      files_.changeOwner(to, -1, source.st_gid);
    else if (!keep(error, "failed to preserve ownership for %"))
      return false;
  }
  return S_ISLNK(source.st_mode) ||
         keep(files_.changeMode(to, mode), "preserving permissions for %");
}

} // namespace rc::tools
