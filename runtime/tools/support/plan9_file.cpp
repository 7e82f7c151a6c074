#include "runtime/tools/support/plan9_file.h"

#include <cerrno>

namespace rc::tools {

int describePlan9File(Invocation& call, const char* path, Plan9File& file) {
  struct stat status;
  if (const int error = call.files().linkStatus(path, status))
    return error;
  file.isDirectory = S_ISDIR(status.st_mode);
  if (S_ISLNK(status.st_mode)) {
    struct stat target;
    const int error = call.files().status(path, target);
    if (error == -ENOTSUP)
      return error;
    if (error == 0)
      status = target;
  }
  file.isExecutable = (status.st_mode & 0111) != 0;
  file.isDevice = S_ISBLK(status.st_mode) || S_ISCHR(status.st_mode);
  file.length = file.isDirectory ? 0 : status.st_size;
  file.modified = status.st_mtim.tv_sec;
  return 0;
}

} // namespace rc::tools
