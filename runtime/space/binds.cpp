// A row of the table has a mount point for its key. Each member is a flag, a place and a NUL.
#include "runtime/space/binds.h"

#include <utility>

namespace rc {

const std::vector<Binds::Mount>& Binds::all() const {
  const std::uint64_t version = table_.version();
  if (version == versionRead_)
    return mounts_;
  mounts_.clear();
  for (SharedTable::Row& row : table_.rowsSince(0)) {
    Union members;
    for (std::string_view text = row.text; !text.empty(); text.remove_prefix(text.find('\0') + 1))
      members.push_back({std::string(text.substr(1, text.find('\0') - 1)), text[0] == 'c'});
    if (!members.empty())
      mounts_.push_back({std::move(row.key), std::move(members)});
  }
  versionRead_ = version;
  return mounts_;
}

Binds::Union Binds::at(std::string_view point) const {
  for (const Mount& mount : all())
    if (mount.point == point)
      return mount.members;
  return {};
}

int Binds::set(std::string_view point, const Union& members) {
  std::string text;
  for (const Member& member : members)
    text.append(member.takesNewFiles ? "c" : "-").append(member.place).append(1, '\0');
  return table_.set(point, text);
}

} // namespace rc
