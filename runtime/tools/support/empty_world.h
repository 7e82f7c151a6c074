// Surroundings with nothing in them, for a tool that is only rehearsed, and for tests to build on.
#pragma once

#include "runtime/tools/support/files.h"
#include "runtime/tools/support/machine.h"

#include <cerrno>

namespace rc::tools {

class NoFiles : public Files {
public:
  virtual ~NoFiles() = default;

  int open(const char*, std::unique_ptr<Input>&) override { return -ENOENT; }
  int create(const char*, bool, std::unique_ptr<Output>&) override { return -ENOENT; }
  int createNew(const char*, mode_t, std::unique_ptr<Output>&) override { return -ENOENT; }
  int status(const char*, struct stat&) override { return -ENOENT; }
  int linkStatus(const char*, struct stat&) override { return -ENOENT; }
  int access(const char*, int) override { return -ENOENT; }
  int readLink(const char*, std::string&) override { return -ENOENT; }
  int hasAttributes(const char*) override { return -ENOENT; }
  int workingDirectory(std::string&) override { return -ENOENT; }
  int listDirectory(const char*, std::vector<std::string>&) override { return -ENOENT; }
  mode_t creationMask() override { return 022; }
  int makeDirectory(const char*, mode_t) override { return -ENOENT; }
  int makeLink(const char*, const char*) override { return -ENOENT; }
  int makeSymbolicLink(const char*, const char*) override { return -ENOENT; }
  int rename(const char*, const char*) override { return -ENOENT; }
  int removeFile(const char*) override { return -ENOENT; }
  int removeDirectory(const char*) override { return -ENOENT; }
  int changeMode(const char*, mode_t) override { return -ENOENT; }
  int changeOwner(const char*, uid_t, gid_t) override { return -ENOENT; }
  int changeTimes(const char*, const timespec[2], int) override { return -ENOENT; }
};

/// Its clock stands still.
class NoMachine : public Machine {
public:
  virtual ~NoMachine() = default;

  timespec now() override { return {1'000'000'000, 0}; }
  int sleep(timespec) override { return 0; }
  int describe(utsname&) override { return -ENOSYS; }
  int fillRandomly(std::span<unsigned char>) override { return -ENOSYS; }
  uid_t user() override { return 0; }
  gid_t group() override { return 0; }
};

} // namespace rc::tools
