// From a path to what serves it. A path that stays within the layers costs no system call.
#include "runtime/space/name_space.h"

#include <sys/auxv.h>

#include <climits>

namespace rc {

using namespace paths;
using Kind = Target::Kind;

void NameSpace::add(Layer layer) {
  if (isPlain() && host_.workingDirectory(working_.name) == 0)
    working_.place = working_.name;
  layers_.push_back(std::move(layer));
}

void NameSpace::attach(std::string_view at, Device& device) {
  add({.at = std::string(at), .device = &device});
}

void NameSpace::alias(std::string_view at, std::string_view folder) {
  add({.at = std::string(at), .folder = folder});
}

std::string NameSpace::folderOfExecutable() const {
  char path[PATH_MAX];
  if (long size = host_.retry(&rc_host::readlink, "/proc/self/exe", path, sizeof path); size > 0)
    return std::string(parentOf({path, static_cast<std::size_t>(size)}));
  // A chroot may have no /proc.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* started = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  return started && host_.retry(&rc_host::realpath, started, path) == 0
             ? std::string(parentOf(path))
             : "/";
}

void NameSpace::embed(std::string_view at, Image image) {
  const bool isAbsolute = at.starts_with('/');
  std::string name = isAbsolute ? "/" : folderOfExecutable();
  while (!at.empty())
    if (std::string_view element = takeElement(at); element == "..")
      name.resize(parentOf(name).size());
    else if (!element.empty() && element != ".")
      descend(name, element);
  // The kernel's own name for the place is what `pwd` may give.
  std::string real = name;
  const bool hasLinks = isAbsolute && followLinks(real, Use::Contents);
  add({.at = std::move(name), .image = image});
  if (hasLinks)
    add({.at = std::move(real), .image = image});
}

Target NameSpace::search(const char* path, Use use) const {
  Target target{.given = path};
  if (!findName(target))
    return target;
  const bool hasBinds = !binds.all().empty();
  target.place = target.name;
  if (!hasBinds)
    findKind(target);

  // A link on the disk may lead back to a place that is not the disk's.
  if (target.kind == Kind::Disk &&
      (hasBinds || use == Use::Contents || mayBeAnotherName(target.name))) {
    Target other{.given = path, .name = target.name};
    if (followLinks(other.name, use) || hasBinds) {
      followBinds(other);
      findKind(other);
      if (other.kind != Kind::Disk || other.isMoved || use == Use::Contents) {
        other.isMoved |= target.isMoved;
        target = std::move(other);
      }
    }
  }

  const std::string_view last = lastOf(path);
  if (last.empty() || last == ".") {
    if (target.kind == Kind::File)
      return {.given = path, .kind = Kind::Nowhere, .failure = -ENOTDIR};
    if (target.kind == Kind::Disk && target.isMoved && use != Use::Contents)
      descend(target.place, last);
  }
  return target;
}

/// False if there is nothing more to find out.
bool NameSpace::findName(Target& target) const {
  std::string_view path = target.given;
  const bool isAbsolute = path.starts_with('/');
  if (path.empty() || (!isAbsolute && working_.name.empty()))
    return false;
  std::string& name = target.name;
  name.reserve(working_.name.size() + path.size() + 1);
  name = isAbsolute ? std::string_view("/") : working_.name;
  target.isMoved = !isAbsolute && working_.isMoved;

  while (!path.empty()) {
    const std::string_view element = takeElement(path);
    if (element != "..") {
      if (!element.empty() && element != ".")
        descend(name, element);
      continue;
    }
    if (!isWithin(working_.name, name)) {
      const Target folder = search(name.c_str(), Use::Contents);
      struct stat found{};
      found.st_mode = S_IFDIR;
      if (folder.kind != Kind::Folder)
        target.failure = status(folder, found);
      if (target.failure != 0 || !S_ISDIR(found.st_mode)) {
        target.kind = Kind::Nowhere;
        target.failure = target.failure != 0 ? target.failure : -ENOTDIR;
        return false;
      }
      target.isMoved |= folder.kind != Kind::Disk || folder.isMoved;
      name = folder.name;
    } else if (working_.isMoved) {
      target.isMoved = true;
    }
    name.resize(parentOf(name).size());
  }
  return true;
}

/// Whether it is known not to be a link, or is one that only the kernel may follow.
bool NameSpace::isTakenAsItIs(std::string_view name) const {
  return isWithin(working_.name, name) || isWithin(name, "/dev") || isWithin(name, "/proc") ||
         lookAt(name).kind != Kind::Disk;
}

/// Says whether there were any.
bool NameSpace::followLinks(std::string& name, Use use) const {
  std::string real = "/";
  std::string_view rest = after(real, name);
  // Below a mount point, the disk's links are out of sight.
  while (!rest.empty() && binds.at(real).empty()) {
    descend(real, takeElement(rest));
    if (isTakenAsItIs(real) || (rest.empty() && use == Use::Entry))
      continue;
    struct stat found{};
    if (host_.retry(&rc_host::lstat, real.c_str(), &found) != 0)
      break;
    if (char path[PATH_MAX];
        S_ISLNK(found.st_mode) && host_.retry(&rc_host::realpath, real.c_str(), path) == 0)
      real = path;
  }
  if (!rest.empty())
    descend(real, rest);
  return std::exchange(name, real) != real;
}

/// Whatever links a name passes, its last element stays.
bool NameSpace::mayBeAnotherName(std::string_view name) const {
  const std::string_view last = lastOf(name);
  return std::any_of(layers_.begin(), layers_.end(), [&](const Layer& layer) {
    return layer.image && (lastOf(layer.at) == last || layer.image->hasElement(last));
  });
}

void NameSpace::followBinds(Target& target) const {
  std::string& place = target.place = "/";
  for (std::string_view rest = after(place, target.name);;) {
    const Binds::Union members = binds.at(place);
    target.isMoved |= !members.empty();
    if (rest.empty()) {
      if (!members.empty())
        target.mountPoint = std::exchange(place, members.front().place);
      return;
    }
    const std::string_view element = takeElement(rest);
    auto member = std::find_if(members.begin(), members.end(), [&](const Binds::Member& each) {
      struct stat found{};
      return status(lookAt(join(each.place, element)), found) == 0;
    });
    if (member == members.end())
      member = std::find_if(members.begin(), members.end(),
                            [](const Binds::Member& each) { return each.takesNewFiles; });
    target.mayBeCreated = members.empty() || member != members.end();
    if (!members.empty())
      place = (target.mayBeCreated ? *member : members.front()).place;
    descend(place, element);
  }
}

void NameSpace::findKind(Target& target) const {
  for (const Layer& layer : layers_) {
    if (!isWithin(target.place, layer.at)) {
      if (isWithin(layer.at, target.place))
        target.kind = Kind::Folder;
    } else if (layer.device) {
      if (!layer.device->serves(target.place))
        continue;
      target.kind = Kind::Device;
      target.device = layer.device;
      return;
    } else if (!layer.image) {
      target.place.replace(0, layer.at.size(), layer.folder);
      target.isMoved = true;
      return;
    } else if (std::optional file = layer.image->find(after(layer.at, target.place))) {
      target.kind = S_ISDIR(file->mode) ? Kind::Folder : Kind::File;
      target.file = *file;
      return;
    }
  }
}

Target NameSpace::lookAt(std::string_view place) const {
  Target target{.isMoved = true, .place = std::string(place)};
  findKind(target);
  return target;
}

} // namespace rc
