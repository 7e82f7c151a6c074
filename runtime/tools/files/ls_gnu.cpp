// ls [-1AFadr] [NAME...]
#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cerrno>

namespace rc::tools {
namespace {

std::string_view markOf(mode_t mode) {
  return S_ISDIR(mode)                    ? "/"
         : S_ISLNK(mode)                  ? "@"
         : S_ISFIFO(mode)                 ? "|"
         : S_ISSOCK(mode)                 ? "="
         : S_ISREG(mode) && (mode & 0111) ? "*"
                                          : "";
}

class Lister {
public:
  Lister(Invocation& call, const Options& options)
      : call_(call), files_(call.files()), options_(options) {}

  Outcome run(Words operands) {
    std::vector<std::string> plain, directories;
    for (const std::string_view operand : operands) {
      struct stat status;
      if (const int error = inspect(operand, status))
        failures_.push_back({"access", operand, error});
      else
        (S_ISDIR(status.st_mode) && !options_.has('d') ? directories : plain).emplace_back(operand);
    }
    if (!add("", plain) || !order(directories))
      return declined;
    for (const std::string& directory : directories)
      if (!addDirectory(directory, operands.size() > 1))
        return declined;
    for (const auto& [act, name, error] : failures_)
      if (error == -ENOTSUP || (error == -ELOOP && !call_.standalone) ||
          !report(call_, error, {"ls: cannot ", act, " '", name, "'"}))
        return declined;
    call_.write(out_);
    return failures_.empty() ? 0 : 2;
  }

private:
  struct Failure {
    std::string_view act;
    std::string_view name;
    int error;
  };

  /// A link that leads nowhere is listed. One that leads round in a loop is left to fail.
  int inspect(std::string_view name, struct stat& status) {
    const bool follows = !options_.has('F') && !options_.has('d');
    const int error = follows ? files_.status(cString(name), status) : -ENOENT;
    return error == -ENOENT ? files_.linkStatus(cString(name), status) : error;
  }

  /// These three give false if the tool must decline.
  bool order(std::vector<std::string>& names) {
    std::sort(names.begin(), names.end());
    if (options_.has('r'))
      std::reverse(names.begin(), names.end());
    return localeOf(call_, "LC_COLLATE") == Locale::C ||
           std::ranges::all_of(names, [](const std::string& name) { return isAscii(name); });
  }

  bool add(const std::string& prefix, std::vector<std::string>& names) {
    if (!order(names))
      return false;
    for (const std::string& name : names) {
      struct stat status{};
      if (options_.has('F') && files_.linkStatus((prefix + name).c_str(), status) != 0)
        return false;
      out_.append(name).append(markOf(status.st_mode)) += '\n';
    }
    return true;
  }

  bool addDirectory(const std::string& path, bool hasTitle) {
    std::vector<std::string> names;
    if (const int error = files_.listDirectory(path.c_str(), names)) {
      failures_.push_back({"open directory", path, error});
      return true;
    }
    if (options_.has('a'))
      names.insert(names.end(), {".", ".."});
    else if (!options_.has('A'))
      std::erase_if(names, [](const std::string& name) { return name[0] == '.'; });
    if (hasTitle)
      out_.append(out_.empty() ? "" : "\n").append(path) += ":\n";
    return add(path + '/', names);
  }

  Invocation& call_;
  Files& files_;
  const Options& options_;
  std::string out_;
  std::vector<Failure> failures_;
};

} // namespace

Outcome gnuLs(Invocation& call) {
  Options options(call, "1AFadr");
  if (!options.scan() || (options.has('a') && options.has('A')) || call.isTerminal(1) ||
      call.environment("QUOTING_STYLE") || !sortsByBytes(call))
    return declined;
  static constexpr std::string_view here[] = {"."};
  return Lister(call, options).run(options.operands().empty() ? here : options.operands());
}

} // namespace rc::tools
