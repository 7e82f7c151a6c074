// What paths mean to a script: the disk, and whatever has been laid over it.
//
// A path goes through three steps, all in `resolve`.
//
//     path   as the script wrote it
//     name   absolute and clean
//     place  where the binds lead that name
//     kind   what serves that place: an embedded folder, a device, or else the disk
//
// A subshell with no process can change nothing here that it would have to undo. What is attached
// is fixed at the start, the working folder takes an `OwnProcess`, and subshells share the binds.
// Failures are negated errno values.
#pragma once

#include "runtime/host/system.h"
#include "runtime/space/binds.h"
#include "runtime/space/device.h"
#include "runtime/space/image.h"

namespace rc {

struct Target {
  enum class Kind : unsigned char {
    Disk,
    /// An embedded file.
    File,
    /// A folder that is there whether the disk has it or not.
    Folder,
    Device,
    /// The path has failed on the way.
    Nowhere,
  };

  /// What to tell the host.
  const char* path() const { return isMoved ? place.c_str() : given; }

  const char* given = nullptr;
  Kind kind = Kind::Disk;
  /// The kernel would not find the place by the path that was given.
  bool isMoved = false;
  /// False in a union that has no member for new files.
  bool mayBeCreated = true;
  int failure = 0;
  /// Both are empty when nothing is laid over the disk.
  std::string name;
  std::string place;
  /// If it is a mount point, the place that `place` is bound to.
  std::string mountPoint;
  EmbeddedFile file;
  Device* device = nullptr;
};

class NameSpace {
public:
  explicit NameSpace(const System& host) : host_(host) {}
  NameSpace(const NameSpace&) = delete;

  /// Lays a folder over the disk. A relative `at` starts in the folder of the executable.
  void embed(std::string_view at, Image image);
  /// Has the device serve `at` and all below it.
  void attach(std::string_view at, Device& device);
  /// Makes `at` another name for a folder of the host.
  void alias(std::string_view at, std::string_view folder);

  /// Whether every path means what it does to the host.
  bool isPlain() const { return layers_.empty(); }

  /// What a path is wanted for. A link is followed only where that may make a difference.
  enum class Use : unsigned char { Entry, File, Contents };
  Target resolve(const char* path, Use use = Use::File) const {
    return isPlain() ? Target{.given = path} : search(path, use);
  }

  int status(const Target& target, struct stat& status) const;
  int status(const char* path, struct stat& found) const { return status(resolve(path), found); }
  int access(const Target& target, int mode) const;
  int access(const char* path, int mode) const { return access(resolve(path), mode); }
  /// The names in a folder but `.` and `..`.
  int list(const char* path, std::vector<std::string>& names) const;

  /// Fails unless the target is the disk's to change.
  static int checkChange(const Target& target);
  /// Calls `make`, which has the host make the target. If that needs a folder that the disk lacks,
  /// the folder is made too.
  template <class Make> int create(const Target& target, Make make) const {
    if (struct stat found{}; !target.mayBeCreated && status(target, found) != 0)
      return -EACCES;
    int result = make(target.path());
    return result == -ENOENT && makeParentOf(target) ? make(target.path()) : result;
  }
  /// Puts the target's folder on the disk if it is one that needs no disk, and says whether it is.
  bool makeParentOf(const Target& target) const;

  int workingDirectory(std::string& path) const;
  int changeDirectory(const char* path, OwnProcess);
  /// Whether the process must `settle` before a program can inherit its working folder.
  bool isAdrift() const { return working_.isAdrift; }
  /// Has the process enter the working folder, which is made on the disk for the purpose.
  void settle(OwnProcess);
  /// Whether this process has entered a folder that the disk lacked, and so has to `tidy`.
  bool mustTidy() const { return !working_.lacking.empty(); }
  /// Removes what `settle` has made, here or in a child, if it is still empty.
  void tidy();
  void leaveTidyingToParent() { working_.lacking.clear(); }
  /// Whether a program that was given the path would find the target by it.
  bool isFoundByPrograms(const Target& target) const;

  Binds binds;

private:
  /// Exactly one of the last three is set.
  struct Layer {
    std::string at;
    std::optional<Image> image;
    Device* device = nullptr;
    std::string_view folder;
  };

  struct WorkingFolder {
    /// Empty if it has been removed.
    std::string name;
    std::string place;
    /// The kernel's idea of it is not `name`, so it cannot be given relative paths.
    bool isMoved = false;
    /// The kernel's idea of it is not even `place`.
    bool isAdrift = false;
    /// The folders on the way to it that were not on the disk, innermost first.
    std::vector<std::string> lacking;
  };

  void add(Layer layer);
  std::string folderOfExecutable() const;

  Target search(const char* path, Use use) const;
  bool findName(Target& target) const;
  bool followLinks(std::string& name, Use use) const;
  bool isTakenAsItIs(std::string_view name) const;
  bool mayBeAnotherName(std::string_view name) const;
  void followBinds(Target& target) const;
  void findKind(Target& target) const;
  /// As `resolve`, for a place.
  Target lookAt(std::string_view place) const;

  int listPlace(const Target& target, std::vector<std::string>& names) const;
  int makeOnDisk(std::string_view place) const;

  const System& host_;
  /// The first that has a place serves it.
  std::vector<Layer> layers_;
  WorkingFolder working_;
};

} // namespace rc
