// Reading and writing channels, and handing those that live in memory over to other processes.
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/value/status.h"

#include <span>

namespace rc {

struct Shell;
struct Subshell;

/// As read(2), but EINTR is dealt with.
long readSome(Shell& shell, Channel& channel, std::span<char> buffer);
/// Returns 0 or a negated errno value. `progress` is set once a byte has been written.
int writeAll(Shell& shell, Channel& channel, std::string_view bytes, bool* progress = nullptr);
/// Reads to the end. Returns 0 or a negated errno value.
int readAll(Shell& shell, Channel& channel, std::string& bytes);
bool isRegularFile(Shell& shell, Channel& channel);

/// Writes to the command's own descriptor `number`.
int writeTo(Shell& shell, int number, std::string_view bytes);

/// The pipes through which child processes write to the sinks of backquotes.
class Feeds {
public:
  explicit Feeds(Shell& shell) : shell_(shell) {}

  void add(OwnedFd reader, const ChannelPtr& sink);
  /// Lets `count` more be added without allocating.
  void reserve(std::size_t count) { feeds_.reserve(feeds_.size() + count); }
  bool empty() const { return feeds_.empty(); }
  void clear() { feeds_.clear(); }

  /// Moves what is ready, waiting up to `milliseconds` for some. Returns whether there was any.
  bool pump(int milliseconds);
  /// The pipe through which some process may still write to `sink`, or -1.
  int readerFor(const Channel& sink) const;
  /// Moves data until all who write to `sink` have gone.
  void drain(const Channel& sink);

private:
  struct Feed {
    OwnedFd reader;
    std::weak_ptr<Channel> sink;
  };
  void transfer(Feed& feed);

  Shell& shell_;
  std::vector<Feed> feeds_;
};

/// Lends real descriptors to channels for the sake of a child. A sink is backed by a pipe only
/// until the child has started.
class Handover {
public:
  explicit Handover(Shell& shell) : shell_(shell) {}
  Handover(const Handover&) = delete;
  ~Handover();

  /// Returns 0 or a negated errno value.
  int prepare(std::span<const ChannelPtr> channels);
  /// The pipe of a `stage`'s own output goes to the stage, and any other becomes a feed.
  void finishInParent(Subshell* stage);
  void finishInChild();

private:
  struct Loan {
    ChannelPtr sink;
    Pipe pipe;
  };

  int pipeFor(const Channel& sink, Pipe& pipe);

  Shell& shell_;
  std::vector<Loan> loans_;
};

} // namespace rc
