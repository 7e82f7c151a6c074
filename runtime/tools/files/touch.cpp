// GNU:    touch [-acm] [-r FILE | -d @SECONDS] FILE...
// Plan 9: touch [-c] [-t SECONDS] FILE...
#include "runtime/text/text.h"
#include "runtime/tools/files/errand.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cerrno>

namespace rc::tools {
namespace {

int createEmpty(Files& files, const char* path) {
  std::unique_ptr<Output> file;
  const int error = files.create(path, true, file);
  return error ? error : file->close();
}

std::optional<timespec> parseSeconds(std::string_view text) {
  const std::optional seconds = parseInteger(text);
  // Plan 9's reads a leading 0 as octal, and has 32 bits.
  if (!seconds || *seconds < 0 || *seconds > INT32_MAX || (text[0] == '0' && text.size() > 1))
    return std::nullopt;
  return timespec{*seconds, 0};
}

} // namespace

Outcome gnuTouch(Invocation& call) {
  Errand errand(call, "touch");
  Files& files = errand.files;
  Options options(call, "acd:mr:");
  timespec times[2] = {{0, UTIME_NOW}, {0, UTIME_NOW}};
  std::string_view moment;
  while (const char letter = options.next()) {
    if (letter == Options::unknown || (options.has('d') && options.has('r')))
      return declined;
    moment = letter == 'd' || letter == 'r' ? options.value() : moment;
  }
  if (options.has('d')) {
    const std::optional time = consume(moment, "@") ? parseSeconds(moment) : std::nullopt;
    if (!time)
      return declined;
    times[0] = times[1] = *time;
  } else if (struct stat model; options.has('r')) {
    if (!errand.check(files.status(cString(moment), model),
                      {"failed to get attributes of %", {moment}}))
      return errand.outcome();
    times[0] = model.st_atim;
    times[1] = model.st_mtim;
  }
  const Words paths = options.operands();
  if (paths.empty())
    return fail(call, 1, {"touch: missing file operand"});
  // `-` is standard output, and by the old standard a first operand may be a date.
  if (std::find(paths.begin(), paths.end(), "-") != paths.end() ||
      call.environment("_POSIX2_VERSION"))
    return declined;
  if (options.has('a') != options.has('m'))
    times[options.has('a')].tv_nsec = UTIME_OMIT;

  return errand.run(paths, false, [&](std::string_view path) {
    struct stat status;
    const int absence = files.status(cString(path), status);
    if (absence == -ENOENT && options.has('c'))
      return true;
    const bool opens = !options.has('c') && (absence != 0 || S_ISREG(status.st_mode));
    // Opening a FIFO wakes its reader.
    if (absence == -ENOTSUP || (absence == 0 && S_ISFIFO(status.st_mode) && !call.standalone))
      return errand.decline(path);
    if (errand.isRehearsal())
      return absence == -ENOENT || errand.check(absence, {"cannot touch %", {path}});
    // A file that exists is opened too, which those who watch it can see.
    const int unopened = opens ? createEmpty(files, cString(path)) : 0;
    const int error = files.changeTimes(cString(path), times, 0);
    return error != 0 && unopened != 0 && unopened != -EISDIR
               ? errand.check(unopened, {"cannot touch %", {path}})
               : errand.check(error, {"setting times of %", {path}});
  });
}

Outcome plan9Touch(Invocation& call) {
  Options options(call, "ct:");
  std::optional time = timespec{call.machine().now().tv_sec, 0};
  while (const char letter = options.next()) {
    if (letter == 't')
      time = parseSeconds(options.value());
    if (letter == Options::unknown || !time)
      return declined;
  }
  if (options.operands().empty())
    return fail(call, 1, {"usage: touch [-c] [-t time] files"});
  const timespec times[] = {*time, *time};
  Errand errand(call, "touch");
  Files& files = errand.files;
  return errand.run(options.operands(), false, [&](std::string_view path) {
    if (struct stat status; errand.isRehearsal()) {
      // The real one empties a file whose times it may not set. That is left to it.
      const int error = files.status(cString(path), status);
      const uid_t user = call.machine().user();
      if (error == 0 && user != 0 && status.st_uid != user)
        return errand.check(-EPERM, {});
      return (error == -ENOENT && !options.has('c')) || errand.check(error, {});
    }
    const int error = files.changeTimes(cString(path), times, 0);
    if (error != -ENOENT || options.has('c'))
      return errand.check(error, {"%: cannot wstat", {path}});
    return errand.check(createEmpty(files, cString(path)), {"%: cannot create", {path}}) &&
           (!options.has('t') ||
            errand.check(files.changeTimes(cString(path), times, 0), {"%: cannot wstat", {path}}));
  });
}

} // namespace rc::tools
