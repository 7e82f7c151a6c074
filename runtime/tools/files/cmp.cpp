// cmp [-s] FILE FILE      GNU's reads standard input for `-` or a missing name. Plan 9's takes -L.
#include "runtime/text/text.h"
#include "runtime/tools/files/paths.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>

namespace rc::tools {
namespace {

/// The real programs take this much of their input at once.
constexpr std::size_t smallestRead = 4096;

struct Side {
  std::string_view name;
  Input* input = nullptr;
  std::unique_ptr<Input> file;
  struct stat status;
  std::unique_ptr<char[]> buffer;
  std::string_view unread;
  /// All of a short standard input, which is consumed only once cmp is sure not to decline.
  std::optional<std::string_view> whole;

  int open(Invocation& call) {
    const bool isStandard = isGnu(call) && name == "-";
    if (const int error = isStandard ? 0 : call.files().open(cString(name), file))
      return error;
    input = isStandard ? call.input() : file.get();
    if (const int error = input ? input->describe(status) : -EBADF)
      return error;
    if (call.standalone)
      return 0;
    if (!isStandard)
      return S_ISDIR(status.st_mode) ? -ENOTSUP : 0;
    whole = S_ISREG(status.st_mode) ? std::nullopt : input->peek();
    unread = whole.value_or("");
    return whole && whole->size() <= smallestRead ? 0 : -ENOTSUP;
  }

  std::int64_t offset() const { return file ? 0 : input->seek(0, SEEK_CUR); }

  /// Leaves `unread` empty only at the end.
  long fill() {
    if (!unread.empty() || whole)
      return 0;
    if (!buffer)
      buffer = std::make_unique_for_overwrite<char[]>(blockSize);
    const long count = input->read({buffer.get(), file ? blockSize : smallestRead});
    unread = std::string_view(buffer.get(), std::max(count, 0L));
    return std::min(count, 0L);
  }
};

bool needsNoQuotes(std::string_view name) {
  return std::all_of(name.begin(), name.end(),
                     [](char c) { return isAlphanumeric(c) || contains("+,-./_", c); });
}

class Comparison {
public:
  Comparison(Invocation& call, const Options& options) : call_(call), options_(options) {}

  Outcome run(std::string_view leftName, std::string_view rightName) {
    left_.name = leftName;
    right_.name = rightName;
    call_.failedClose = Invocation::FailedClose::IsUnseen;
    for (Side* side : {&left_, &right_})
      if (const int error = side->open(call_))
        return isSilent() && isCertain(error) ? troubleCode() : trouble(error, *side);
    const Outcome outcome = compare();
    if (outcome == 1 && !isSilent())
      call_.failedClose = Invocation::FailedClose::Fails;
    for (Side* side : {&left_, &right_})
      if (outcome && side->whole)
        side->input->skip(side->whole->size());
    return outcome;
  }

private:
  bool isSilent() const { return options_.has('s'); }
  bool isCertain(int error) const {
    return call_.standalone ? error != -ENOTSUP : error == -ENOENT || error == -ENOTDIR;
  }
  int troubleCode() const { return isGnu(call_) ? 2 : 1; }
  Outcome trouble(long error, const Side& side) {
    return report(call_, error, {isGnu(call_) ? "cmp: " : "", side.name}) ? troubleCode()
                                                                          : declined;
  }

  /// GNU's reads nothing if both are at the same place in one file, or even in one folder.
  bool areOneFile() const {
    return isGnu(call_) && (S_ISREG(left_.status.st_mode) || S_ISDIR(left_.status.st_mode)) &&
           isSameFile(left_.status, right_.status) && left_.offset() == right_.offset();
  }

  /// Nor does it if their sizes settle the matter. Before diffutils 3.11 it even believes the
  /// files in /proc, which claim to be empty.
  bool differInSize() const {
    const bool believesEmpty = isGnu(call_) && !call_.release.since(3, 11);
    const auto hasSize = [&](const Side& side) {
      return S_ISREG(side.status.st_mode) && (side.status.st_size > 0 || believesEmpty);
    };
    return isSilent() && hasSize(left_) && hasSize(right_) &&
           left_.status.st_size - left_.offset() != right_.status.st_size - right_.offset();
  }

  Outcome compare() {
    if (areOneFile())
      return 0;
    if (differInSize())
      return 1;
    if (!call_.standalone &&
        std::min(left_.status.st_size, right_.status.st_size) > Sources::usualLimit)
      return declined;
    for (;;) {
      for (Side* side : {&left_, &right_})
        // Plan 9's takes an error, as from a folder, for the end.
        if (const long error = side->fill(); error && isGnu(call_))
          return trouble(error, *side);
      const std::size_t size = std::min(left_.unread.size(), right_.unread.size());
      if (size == 0)
        return left_.unread == right_.unread ? 0 : endsEarly(left_.unread.empty() ? left_ : right_);
      std::string_view same = left_.unread.substr(0, size);
      if (!right_.unread.starts_with(same))
        same = {same.begin(), std::mismatch(same.begin(), same.end(), right_.unread.begin()).first};
      bytes_ += std::ssize(same);
      lines_ += isSilent() ? 0 : std::count(same.begin(), same.end(), '\n');
      if (same.size() < size)
        return differs();
      left_.unread.remove_prefix(size);
      right_.unread.remove_prefix(size);
    }
  }

  Outcome endsEarly(const Side& side) {
    if (isSilent())
      return 1;
    if (!isGnu(call_)) {
      write(call_, {"EOF on ", side.name, "\n"});
      return 1;
    }
    const Decimal bytes(bytes_);
    return discardsErrors(call_)
               ? 1
               : fail(call_, 1,
                      {"cmp: EOF on ", side.name, bytes_ ? " after byte " : " which is empty",
                       bytes_ ? bytes.text() : ""});
  }

  Outcome differs() {
    const bool gnu = isGnu(call_);
    struct stat output;
    if (isSilent() ||
        (call_.describe(1, output) == 0 && S_ISCHR(output.st_mode) && output.st_rdev == nullDevice))
      return 1;
    // GNU's says "byte" in other locales, and some versions quote names.
    if (gnu && !call_.standalone &&
        (localeOf(call_, "LC_MESSAGES") != Locale::C || !needsNoQuotes(left_.name) ||
         !needsNoQuotes(right_.name)))
      return declined;
    write(call_, {left_.name, " ", right_.name, " differ: char ", Decimal(bytes_ + 1).text()});
    if (gnu || options_.has('L'))
      write(call_, {gnu ? "," : "", " line ", Decimal(lines_ + 1).text()});
    call_.write("\n");
    return 1;
  }

  Invocation& call_;
  const Options& options_;
  Side left_;
  Side right_;
  /// What the two have in common so far.
  std::int64_t bytes_ = 0;
  std::int64_t lines_ = 0;
};

} // namespace

Outcome cmp(Invocation& call) {
  const bool gnu = isGnu(call);
  Options options(call, gnu ? "s" : "sL");
  if (!options.scan())
    return declined;
  const Words names = options.operands();
  if (names.size() < 2 && call.dialect == Dialect::NineBase) {
    call.write("Usage: cmp [-lsL] file1 file2 [offset1 [offset2] ]\n");
    return 1;
  }
  if (names.size() < (gnu ? 1 : 2))
    return fail(call, gnu ? 2 : 1, {"cmp: missing operand"});
  const std::string_view second = names.size() > 1 ? names[1] : "-";
  if (names.size() > 2 || (gnu && names[0] == "-" && second == "-"))
    return declined;
  return Comparison(call, options).run(names[0], second);
}

} // namespace rc::tools
