// ln [-fnsT] TARGET... [NAME]
#include "runtime/text/text.h"
#include "runtime/tools/files/errand.h"
#include "runtime/tools/files/paths.h"
#include "runtime/tools/table.h"

#include <cerrno>

namespace rc::tools {
namespace {

struct Linker {
  Errand& errand;
  bool isSymbolic;
  bool forces;

  int make(const std::string& target, const std::string& path) const {
    return isSymbolic ? errand.files.makeSymbolicLink(target.c_str(), path.c_str())
                      : errand.files.makeLink(target.c_str(), path.c_str());
  }

  /// By way of another name, so that `path` is never missing.
  int replace(const std::string& target, const std::string& path) const {
    std::string spare = joinPath(parentOf(path), "CuXXXXXX");
    int error = -EEXIST;
    while (error == -EEXIST) {
      error = randomise(errand.call, std::span(spare).last(6));
      error = error ? error : make(target, spare);
    }
    if (error != 0)
      return error;
    error = errand.files.rename(spare.c_str(), path.c_str());
    if (error != 0)
      errand.files.removeFile(spare.c_str());
    return error;
  }

  bool link(const Transfer& transfer) const {
    const auto& [from, to] = transfer;
    Files& files = errand.files;
    struct stat source, old;
    if (!isSymbolic) {
      if (!errand.check(files.linkStatus(from.c_str(), source), {"failed to access %", {from}}))
        return false;
      if (S_ISDIR(source.st_mode))
        return errand.refuse({"%: hard link not allowed for directory", {from}});
    }
    const Errand::Message failure{
        isSymbolic ? "failed to create symbolic link %" : "failed to create hard link %", {to}};
    const int absence = files.linkStatus(to.c_str(), old);
    if (absence != 0 && absence != -ENOENT)
      return errand.check(absence, failure);
    if (absence != 0)
      return errand.isRehearsal() || errand.check(make(from, to), failure);
    if (!forces)
      return errand.check(-EEXIST, failure);
    if (S_ISDIR(old.st_mode))
      return errand.refuse({"%: cannot overwrite directory", {to}});
    // Whether that is a mistake depends on the names, and on the version.
    if ((!isSymbolic || files.status(from.c_str(), source) == 0) && isSameFile(source, old))
      return old.st_nlink == 1 ? errand.refuse({"% and % are the same file", {from, to}})
                               : errand.decline(to);
    return errand.isRehearsal() || errand.check(replace(from, to), failure);
  }
};

} // namespace

Outcome gnuLn(Invocation& call) {
  Options options(call, "fnsT");
  if (!options.scan())
    return declined;
  std::vector<std::string_view> operands(options.operands().begin(), options.operands().end());
  if (operands.size() == 1 && !options.has('T'))
    operands.emplace_back(".");
  const Destination kind = options.has('T')   ? Destination::IsFile
                           : options.has('n') ? Destination::MayBeDirectoryButNoLink
                                              : Destination::MayBeDirectory;
  std::vector<Transfer> transfers;
  if (const auto outcome = planTransfers(call, "ln", operands, kind, transfers))
    return *outcome;
  Errand errand(call, "ln");
  const Linker linker{errand, options.has('s'), options.has('f')};
  return errand.run(transfers, false, [&](const Transfer& each) { return linker.link(each); });
}

} // namespace rc::tools
