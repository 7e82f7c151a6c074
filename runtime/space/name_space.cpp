// What can be asked of a path and done to it, whoever serves it.
#include "runtime/space/name_space.h"

#include <unistd.h>

#include <functional>

namespace rc {

using namespace paths;
using Kind = Target::Kind;

/// A part of a union may be missing or shut. After any other failure, names could be left out.
static bool spoilsListing(int failure) {
  return failure != 0 && failure != -ENOENT && failure != -ENOTDIR && failure != -EACCES;
}

struct stat describeServed(std::string_view name, mode_t mode, std::size_t size) {
  struct stat status{};
  status.st_ino = std::hash<std::string_view>()(name);
  status.st_mode = mode;
  status.st_nlink = 1;
  status.st_size = static_cast<off_t>(size);
  status.st_blksize = 4096;
  status.st_blocks = (status.st_size + 511) / 512;
  return status;
}

int NameSpace::status(const Target& target, struct stat& status) const {
  switch (target.kind) {
  case Kind::Disk:
    return host_.retry(&rc_host::stat, target.path(), &status);
  case Kind::Device:
    return target.device->status(target.place, status);
  case Kind::Nowhere:
    return target.failure;
  case Kind::Folder:
    // Its owner and mode on the disk decide who may add to it.
    if (host_.retry(&rc_host::stat, target.path(), &status) == 0 && S_ISDIR(status.st_mode))
      return 0;
    break;
  case Kind::File:
    break;
  }
  status = describeServed(target.place, target.file.mode ? target.file.mode : S_IFDIR | 0755,
                          target.file.bytes.size());
  return 0;
}

int NameSpace::access(const Target& target, int mode) const {
  if (target.kind == Kind::Disk || target.kind == Kind::Folder) {
    int failure = host_.retry(&rc_host::access, target.path(), mode);
    return target.kind == Kind::Folder && (failure == -ENOENT || !(mode & W_OK)) ? 0 : failure;
  }
  struct stat found{};
  if (int failure = status(target, found))
    return failure;
  if ((mode & W_OK) && target.kind == Kind::File)
    return -EROFS;
  const bool refuses =
      ((mode & W_OK) && !(found.st_mode & 0222)) || ((mode & X_OK) && !(found.st_mode & 0111));
  return refuses ? -EACCES : 0;
}

int NameSpace::list(const char* path, std::vector<std::string>& names) const {
  const Target target = resolve(path, Use::Contents);
  if (target.kind == Kind::Disk && target.mountPoint.empty())
    return host_.listDirectory(target.path(), names);
  if (int failure = listPlace(target, names))
    return failure;
  for (const Binds::Member& member : binds.at(target.mountPoint)) {
    std::vector<std::string> more;
    const int failure = member.place == target.place ? 0 : listPlace(lookAt(member.place), more);
    if (spoilsListing(failure))
      return failure;
    names.insert(names.end(), more.begin(), more.end());
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return 0;
}

/// A name may come twice.
int NameSpace::listPlace(const Target& target, std::vector<std::string>& names) const {
  names.clear();
  switch (target.kind) {
  case Kind::Disk:
    return host_.listDirectory(target.path(), names);
  case Kind::Device:
    return target.device->list(target.place, names);
  case Kind::Nowhere:
    return target.failure;
  case Kind::File:
    return -ENOTDIR;
  case Kind::Folder:
    break;
  }
  if (int failure = host_.listDirectory(target.path(), names); spoilsListing(failure))
    return failure;
  for (const Layer& layer : layers_)
    if (isWithin(target.place, layer.at)) {
      if (layer.image)
        layer.image->list(after(layer.at, target.place), names);
    } else if (isWithin(layer.at, target.place)) {
      std::string_view below = after(target.place, layer.at);
      names.emplace_back(takeElement(below));
    }
  return 0;
}

int NameSpace::checkChange(const Target& target) {
  switch (target.kind) {
  case Kind::Disk:
  case Kind::Folder:
    return 0;
  case Kind::File:
    return -EROFS;
  case Kind::Device:
    return -EPERM;
  case Kind::Nowhere:
    break;
  }
  return target.failure;
}

bool NameSpace::makeParentOf(const Target& target) const {
  if (target.name.empty())
    return false;
  const std::string name(parentOf(target.name));
  const Target parent = resolve(name.c_str());
  return parent.kind == Kind::Folder && makeOnDisk(parent.place) == 0;
}

int NameSpace::makeOnDisk(std::string_view place) const {
  const std::string path(place);
  int failure = host_.retry(&rc_host::mkdir, path.c_str(), 0777);
  if (failure == -ENOENT && place != "/" && makeOnDisk(parentOf(place)) == 0)
    failure = host_.retry(&rc_host::mkdir, path.c_str(), 0777);
  return failure == -EEXIST ? 0 : failure;
}

} // namespace rc
