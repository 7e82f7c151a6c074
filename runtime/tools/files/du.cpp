// GNU:    du [-achks] [FILE...]
// Plan 9: du [-ans] [FILE...]
#include "runtime/text/text.h"
#include "runtime/tools/files/errand.h"
#include "runtime/tools/files/paths.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <set>

namespace rc::tools {
namespace {

constexpr std::int64_t kibibyte = 1024;
/// GNU's sorts a directory that is bigger than this, on some file systems.
constexpr std::size_t mostEntries = 10'000;

std::int64_t divideUp(std::int64_t value, std::int64_t unit) { return (value + unit - 1) / unit; }

/// Such as 512, 4.0K or 12M, always rounded up.
std::string abbreviate(std::int64_t bytes) {
  if (bytes < kibibyte)
    return std::string(Decimal(bytes).text());
  const char* suffix = "KMGTPE";
  std::int64_t unit = kibibyte;
  for (; divideUp(bytes, unit) >= kibibyte; unit *= kibibyte)
    ++suffix;
  const std::int64_t tenths = bytes / unit * 10 + divideUp(bytes % unit * 10, unit);
  std::string text(Decimal(tenths < 100 ? tenths : divideUp(bytes, unit)).text());
  if (tenths < 100)
    text.insert(1, ".");
  return text + *suffix;
}

/// The text is held back until the end, so that trouble deep in a tree can still be declined.
class Survey {
public:
  Survey(Errand& errand, const Options& options)
      : errand_(errand), files_(errand.files), options_(options), gnu_(isGnu(errand.call)) {}

  bool add(std::string_view operand) {
    std::string path(operand);
    if (gnu_ && path.size() > 2 && path.ends_with("//"))
      path = joinPath(withoutTrailingSlashes(path), "");
    struct stat status;
    int error = gnu_ ? 0 : wouldOpen(path.c_str());
    error = error ? error : files_.linkStatus(path.c_str(), status);
    if (!errand_.check(error, {gnu_ ? "cannot access %" : "%", {path}})) {
      if (!gnu_)
        show(0, path);
      return false;
    }
    total_ += measure(path, status, 0);
    return true;
  }

  std::string_view finish() {
    if (options_.has('c'))
      show(total_, "total");
    return text_;
  }

private:
  /// Plan 9's opens each operand, though it goes on to count a link as a link.
  int wouldOpen(const char* path) {
    struct stat status;
    if (const int error = files_.status(path, status); error || errand_.call.standalone)
      return error;
    return S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) ? files_.access(path, R_OK)
                                                              : -ENOTSUP;
  }

  /// In bytes for GNU, and in the unit of the output for Plan 9.
  std::int64_t sizeOf(const struct stat& file) const {
    if (gnu_)
      return file.st_blocks * 512;
    return S_ISDIR(file.st_mode) ? 0 : divideUp(file.st_size, options_.has('n') ? 1 : kibibyte);
  }

  /// GNU's counts each file once. Plan 9's does so only with the directories that it comes upon.
  bool isRepeated(const struct stat& file, int depth) {
    const bool counts =
        gnu_ ? options_.operands().size() > 1 || file.st_nlink > 1 || S_ISDIR(file.st_mode)
             : depth > 0 && S_ISDIR(file.st_mode);
    return counts && !seen_.emplace(file.st_dev, file.st_ino).second;
  }

  std::int64_t measure(const std::string& path, const struct stat& file, int depth) {
    if (isRepeated(file, depth))
      return 0;
    const bool isDirectory = S_ISDIR(file.st_mode);
    // Plan 9's opens a disk to find its size.
    if (!gnu_ && S_ISBLK(file.st_mode) && !errand_.call.standalone)
      errand_.decline(path);
    const std::int64_t size = sizeOf(file) + (isDirectory ? measureEntries(path, depth) : 0);
    if (depth == 0 || (isDirectory ? !options_.has('s') : options_.has('a') || options_.has('n')))
      show(size, path);
    return size;
  }

  std::int64_t measureEntries(const std::string& path, int depth) {
    std::vector<std::string> names;
    errand_.check(files_.listDirectory(path.c_str(), names),
                  {gnu_ ? "cannot read directory %" : "%", {path}});
    if (depth == deepestTree || (names.size() > mostEntries && gnu_ && !errand_.call.standalone)) {
      errand_.decline(path);
      return 0;
    }
    std::int64_t size = 0;
    errand_.forEach(names, [&](const std::string& name) {
      const std::string entry = gnu_ ? joinPath(path, name) : path + '/' + name;
      struct stat status;
      if (errand_.check(files_.linkStatus(entry.c_str(), status),
                        {gnu_ ? "cannot access %" : "%", {entry}}))
        size += measure(entry, status, depth + 1);
      return true;
    });
    return size;
  }

  void show(std::int64_t size, std::string_view path) {
    if (options_.has('h'))
      text_ += abbreviate(size);
    else
      text_ += Decimal(gnu_ ? divideUp(size, kibibyte) : size).text();
    // 9base's copy lets the end of its format through.
    text_.append(errand_.call.dialect == Dialect::NineBase ? "d\t" : "\t").append(path) += '\n';
  }

  Errand& errand_;
  Files& files_;
  const Options& options_;
  const bool gnu_;
  std::set<std::pair<dev_t, ino_t>> seen_;
  std::int64_t total_ = 0;
  std::string text_;
};

bool hasUsualUnits(Invocation& call, const Options& options) {
  if (options.has('h'))
    return !options.has('k') && localeOf(call, "LC_NUMERIC") != Locale::Other;
  const auto isSet = [&](std::string_view name) { return call.environment(name).has_value(); };
  constexpr std::string_view settings[] = {"DU_BLOCK_SIZE", "BLOCK_SIZE", "BLOCKSIZE",
                                           "POSIXLY_CORRECT"};
  return options.has('k') || std::none_of(std::begin(settings), std::end(settings), isSet);
}

} // namespace

Outcome du(Invocation& call) {
  const bool gnu = isGnu(call);
  Options options(call, gnu ? "achks" : "ans");
  if (!options.scan() ||
      (gnu && ((options.has('a') && options.has('s')) || !hasUsualUnits(call, options))))
    return declined;
  constexpr std::string_view here[] = {"."};
  Errand errand(call, "du");
  Survey survey(errand, options);
  errand.forEach(options.operands().empty() ? Words(here) : options.operands(),
                 [&](std::string_view path) { return survey.add(path); });
  if (errand.isDeclined())
    return declined;
  call.write(survey.finish());
  return gnu ? errand.outcome() : 0;
}

} // namespace rc::tools
