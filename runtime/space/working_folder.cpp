// A script may work in a folder that the disk lacks, but a process cannot. So the process stays
// where it was, and paths are made absolute, until a real program needs to start there.
#include "runtime/space/name_space.h"
#include "runtime/value/clean_name.h"

namespace rc {

using namespace paths;
using Kind = Target::Kind;

int NameSpace::workingDirectory(std::string& path) const {
  if (!working_.isMoved)
    return host_.workingDirectory(path);
  path = working_.name;
  return 0;
}

int NameSpace::changeDirectory(const char* path, OwnProcess) {
  const Target target = resolve(path, Use::Contents);
  WorkingFolder next{.name = target.name, .place = target.place};
  if (target.kind == Kind::Disk || target.kind == Kind::Folder) {
    int failure = host_.retry(&rc_host::chdir, target.path());
    if (isPlain() || (failure != 0 && target.kind == Kind::Disk))
      return failure;
    next.isAdrift = failure != 0;
  } else if (struct stat found{}; int failure = status(target, found)) {
    return failure;
  } else if (!S_ISDIR(found.st_mode)) {
    return -ENOTDIR;
  } else {
    next.isAdrift = true;
  }

  std::string real;
  if (!next.isAdrift)
    host_.workingDirectory(real);
  if (target.kind == Kind::Disk && next.name == next.place)
    next.name = next.place = real;
  next.isMoved = next.name != real;

  // What was made for the last folder stays for as long as it is on the way to this one.
  auto isNeeded = [&](const std::string& folder) { return isWithin(next.place, folder); };
  std::vector<std::string>& lacking = working_.lacking;
  const auto kept = std::find_if(lacking.begin(), lacking.end(), isNeeded);
  std::vector<std::string> inherited(kept, lacking.end());
  lacking.erase(kept, lacking.end());
  tidy();
  if (next.isAdrift && target.kind == Kind::Folder)
    for (std::string place = next.place;
         place != "/" && host_.retry(&rc_host::access, place.c_str(), 0) == -ENOENT;
         place.resize(parentOf(place).size()))
      if (inherited.empty() || place.size() > inherited.front().size())
        next.lacking.push_back(place);
  next.lacking.insert(next.lacking.end(), inherited.begin(), inherited.end());
  working_ = std::move(next);
  return 0;
}

void NameSpace::settle(OwnProcess) {
  if (lookAt(working_.place).kind == Kind::Folder)
    makeOnDisk(working_.place);
  // If it cannot be made, then neither can the program change the nearest folder that there is.
  std::string place = working_.place;
  while (host_.retry(&rc_host::chdir, place.c_str()) != 0 && place != "/")
    place.resize(parentOf(place).size());
  working_.isAdrift = place != working_.place;
}

void NameSpace::tidy() {
  for (const std::string& place : working_.lacking)
    host_.retry(&rc_host::rmdir, place.c_str());
  working_.lacking.clear();
}

bool NameSpace::isFoundByPrograms(const Target& target) const {
  if (!target.isMoved)
    return true;
  const bool isAbsolute = target.given[0] == '/';
  return (isAbsolute || !working_.isAdrift) &&
         cleanName(isAbsolute ? target.given : join(working_.place, target.given)) ==
             cleanName(target.place);
}

} // namespace rc
