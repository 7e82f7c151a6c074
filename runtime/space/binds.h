// What `bind` has done. As on Plan 9, subshells and child shells share it until `rfork n`.
#pragma once

#include "runtime/space/shared_table.h"

namespace rc {

class Binds {
public:
  struct Member {
    std::string place;
    /// New files go to the first member that has this.
    bool takesNewFiles = false;
  };
  /// What is seen at a mount point, in the order of the search.
  using Union = std::vector<Member>;
  struct Mount {
    std::string point;
    Union members;
  };

  void separate(OwnProcess process) { table_.separate(process); }

  /// Valid until the next call of anything here.
  const std::vector<Mount>& all() const;
  /// Empty if nothing is bound there.
  Union at(std::string_view point) const;
  /// No members leave nothing bound. Returns 0 or a negated errno value.
  int set(std::string_view point, const Union& members);

private:
  SharedTable table_;
  mutable std::vector<Mount> mounts_;
  mutable std::uint64_t versionRead_ = 0;
};

} // namespace rc
