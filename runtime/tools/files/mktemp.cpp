// mktemp [-dqu] [-t | -p DIRECTORY] [TEMPLATE]
#include "runtime/text/text.h"
#include "runtime/tools/files/paths.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <cerrno>

namespace rc::tools {
namespace {

/// As many as there are names for the shortest template.
constexpr int attempts = 62 * 62 * 62;

int claim(Files& files, const Options& options, const char* path) {
  if (struct stat status; options.has('u')) {
    const int error = files.linkStatus(path, status);
    return error == -ENOENT ? 0 : error ? error : -EEXIST;
  }
  if (options.has('d'))
    return files.makeDirectory(path, S_IRWXU);
  std::unique_ptr<Output> file;
  const int error = files.createNew(path, S_IRUSR | S_IWUSR, file);
  return error ? error : file->close();
}

} // namespace

Outcome gnuMktemp(Invocation& call) {
  Options options(call, "dp:qtu");
  std::string_view directory;
  while (const char letter = options.next()) {
    if (letter == Options::unknown)
      return declined;
    directory = letter == 'p' ? options.value() : directory;
  }
  const Words operands = options.operands();
  // The real one removes the file again if it cannot tell its name.
  struct stat output;
  if ((options.has('t') && options.has('p')) ||
      (!call.standalone &&
       (call.describe(1, output) != 0 ||
        (S_ISCHR(output.st_mode) && output.st_rdev != nullDevice && !call.isTerminal(1)))))
    return declined;
  if (operands.size() > 1)
    return fail(call, 1, {"mktemp: too many templates"});

  const std::string_view given = operands.empty() ? "tmp.XXXXXXXXXX" : operands[0];
  const std::size_t end = given.rfind('X') + 1;
  const std::size_t count = end - (given.substr(0, end).find_last_not_of('X') + 1);
  if (count < 3)
    return fail(call, 1, {"mktemp: too few X's in template '", given, "'"});
  if (contains(given.substr(options.has('t') ? 0 : end), '/') ||
      (options.has('p') && given[0] == '/'))
    return fail(call, 1, {"mktemp: invalid template '", given, "'"});
  if (directory.empty())
    directory = call.environment("TMPDIR").value_or("");
  const std::string pattern = operands.empty() || options.has('t') || options.has('p')
                                  ? joinPath(directory.empty() ? "/tmp" : directory, given)
                                  : std::string(given);

  std::string path = pattern;
  const std::span letters = std::span(path).last(given.size() - end + count).first(count);
  int error = -EEXIST;
  for (int left = attempts; error == -EEXIST && left > 0; --left) {
    error = randomise(call, letters);
    error = error ? error : claim(call.files(), options, path.c_str());
  }
  if (error == 0) {
    write(call, {path, "\n"});
    return 0;
  }
  if (options.has('q') && call.standalone)
    return 1;
  return report(call, error,
                {"mktemp: failed to create ", options.has('d') ? "directory" : "file",
                 " via template '", pattern, "'"})
             ? 1
             : declined;
}

} // namespace rc::tools
