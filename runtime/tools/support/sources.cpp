#include "runtime/tools/support/sources.h"

#include "runtime/tools/support/output.h"

#include <cerrno>

namespace rc::tools {
namespace {

/// A program learns that its standard input is closed only when it reads.
class ClosedInput final : public Input {
  std::optional<std::string_view> peek() override { return std::nullopt; }
  void skip(std::size_t) override {}
  long read(std::span<char>) override { return -EBADF; }
  int describe(struct stat&) override { return -EBADF; }
};

} // namespace

bool Sources::areOrdinary() {
  if (call_.standalone)
    return true;
  for (std::size_t index = 0; index < size(); ++index) {
    struct stat status;
    if (isStandardInput(index) || size() == 1) {
      Input* input = open(index);
      if (input ? input->describe(status) != 0 || S_ISDIR(status.st_mode) || !suits(status)
                : openError_ != -ENOENT)
        return false;
    } else if (const int error = call_.files().status(cString(names_[index]), status)) {
      if (error != -ENOENT || !discardsErrors(call_))
        return false;
    } else if (!S_ISREG(status.st_mode) || !suits(status)) {
      return false;
    }
  }
  return true;
}

Input* Sources::open(std::size_t index) {
  if (file_ && index == current_)
    return file_.get();
  file_.reset();
  current_ = index;
  if (isStandardInput(index)) {
    openError_ = 0;
    if (Input* input = call_.input())
      return input;
    file_ = std::make_unique<ClosedInput>();
    return file_.get();
  }
  openError_ = call_.files().open(cString(names_[index]), file_);
  return openError_ == 0 ? file_.get() : nullptr;
}

bool Sources::report(long readError) {
  const std::string_view verb = isGnu(call_) ? "" : readError ? "error reading " : "can't open ";
  return tools::report(call_, readError ? readError : openError_,
                       {tool_, ": ", verb, name(current_)});
}

bool Sources::feedsItself(Input& input) {
  struct stat status;
  return input.describe(status) == 0 && status.st_size > 0 && isOutput(status);
}

bool Sources::isOutput(const struct stat& status) {
  struct stat output;
  return S_ISREG(status.st_mode) && call_.describe(1, output) == 0 && S_ISREG(output.st_mode) &&
         output.st_dev == status.st_dev && output.st_ino == status.st_ino;
}

bool isSeekable(Input& input) {
  struct stat status;
  return input.describe(status) == 0 && S_ISREG(status.st_mode);
}

} // namespace rc::tools
