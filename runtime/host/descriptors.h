// The shell's own table of descriptors. Redirections change only this table; a program gets it as
// a list of mappings, applied between vfork and execve.
#pragma once

#include "runtime/host/own_process.h"
#include "runtime/host/system.h"

#include <sys/stat.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rc {

class Descriptors;

/// A real descriptor that the shell opened, and closes.
class OwnedFd {
public:
  OwnedFd() = default;
  OwnedFd(Descriptors& table, int fd);
  OwnedFd(OwnedFd&& other) noexcept { swap(other); }
  OwnedFd& operator=(OwnedFd other) noexcept {
    swap(other);
    return *this;
  }
  ~OwnedFd() { close(); }

  /// Returns 0 or a negated errno value.
  int close();

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

private:
  void swap(OwnedFd& other) noexcept {
    std::swap(table_, other.table_);
    std::swap(fd_, other.fd_);
  }

  Descriptors* table_ = nullptr;
  int fd_ = -1;
};

struct Pipe {
  OwnedFd reader;
  OwnedFd writer;
  std::size_t capacity = 0;
};

/// What a descriptor number stands for.
struct Channel {
  enum class Kind : unsigned char {
    Real,
    /// /dev/null, which is opened only for a program.
    Null,
    /// Collects in `bytes` the output of a subshell that has no process.
    Sink,
    /// A pipe whose writer has ended. What it wrote is `bytes`, of which `taken` were read.
    /// Or an embedded file, if it has a `file`.
    Filled,
  };

  struct File {
    struct stat status;
    /// Its compiled code, as an index into the program's scripts.
    std::optional<std::size_t> script;
  };

  explicit Channel(Kind kind) : kind(kind) {}
  explicit Channel(OwnedFd file) { becomeReal(std::move(file)); }

  void becomeReal(OwnedFd real) {
    kind = Kind::Real;
    fd = real.get();
    owner = std::move(real);
    bytes = {};
    file = nullptr;
  }

  Kind kind = Kind::Real;
  int fd = -1;
  /// Empty if `fd` was inherited.
  OwnedFd owner;
  /// Known once the descriptor has been looked at.
  std::optional<bool> isRegular;
  /// How often a tool has flushed the file, and whether that has turned out to be needless.
  unsigned flushes = 0;
  bool writesAtOnce = false;
  /// A sink that stands for a pipe between stages, and so holds no more than one.
  bool isPipe = false;
  std::string bytes;
  std::size_t taken = 0;
  std::unique_ptr<File> file;
};

/// Null stands for a closed descriptor.
using ChannelPtr = std::shared_ptr<Channel>;

class Descriptors {
public:
  struct Entry {
    int number;
    ChannelPtr channel;
  };
  using Mark = std::size_t;

  explicit Descriptors(const System& host) : host_(host) {}
  Descriptors(const Descriptors&) = delete;

  ChannelPtr get(int number);
  /// What the number meant when the shell started.
  ChannelPtr inherited(int number);
  /// Its real descriptor or -1, found without allocating.
  int inheritedFd(int number);
  void set(int number, ChannelPtr channel);
  /// The numbers that have ever been redirected, as they stand.
  const std::vector<Entry>& entries() const { return entries_; }

  Mark mark() const { return shadowed_.size(); }
  void restore(Mark mark);
  /// Sets every number back to what was inherited, until the next `restore`.
  void hideRedirections();
  /// The channels that were in force at `mark` and have no real descriptor.
  std::vector<ChannelPtr> inMemoryAt(Mark mark) const;
  /// In a child that never returns past `mark`, lets go of what only that return would need.
  void abandonBefore(Mark mark);

  /// These return a negated errno value on failure.
  int makePipe(Pipe& pipe);
  int makeFile(std::string_view bytes, OwnedFd& file);
  /// Gives a `Null` or `Filled` channel a real descriptor, which other processes can share.
  int realise(Channel& channel);
  /// How the real descriptors must change to match the table, whose channels must all be real.
  std::vector<rc_mapping> mappings() const;
  /// Changes the real descriptors so, closes all others that the shell opened, and starts afresh.
  int commit(OwnProcess);
  /// Closes for good all numbers above 2.
  int closeAboveStandard(OwnProcess);

  /// As `commit`, but only for as long as it lives, and with no change to the real descriptors.
  class Inheritance {
  public:
    explicit Inheritance(Descriptors& table);
    Inheritance(const Inheritance&) = delete;
    ~Inheritance();

    /// In a process that will not need them again, closes what execve would not have passed on.
    void closeTheRest();

  private:
    Descriptors& table_;
    /// The numbers that were redirected, and what they had been inherited as.
    std::vector<Entry> passedOn_, replaced_;
    Mark mark_;
    unsigned era_;
  };
  /// For a descriptor that stands for a channel from before any `Inheritance` that is still open.
  void backdate(int fd) { owned_[fd] = firstEra; }

private:
  friend class OwnedFd;
  static constexpr unsigned notOwned = 0, firstEra = 1;

  bool owns(int fd) const {
    return static_cast<std::size_t>(fd) < owned_.size() && owned_[fd] != notOwned;
  }
  /// Closes the new descriptors if there is no memory to record them.
  void makeRoomFor(std::initializer_list<int> fds);
  ChannelPtr& slot(int number);

  const System& host_;
  /// The real numbers that are the shell's own business. To a script they are closed. Each has the
  /// era in which it was opened, and an `Inheritance` begins a new one.
  std::vector<unsigned> owned_;
  unsigned era_ = firstEra;
  std::vector<Entry> inherited_;
  std::vector<Entry> entries_;
  std::vector<Entry> shadowed_;
};

/// The descriptor that a name such as /dev/stdin or /dev/fd/3 stands for.
std::optional<int> descriptorNamed(const System& host, const char* file);

} // namespace rc
