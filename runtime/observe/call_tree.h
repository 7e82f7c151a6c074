// What a profile has counted. It lies in memory that all forks of the shell share, and takes no
// lock, since any of them may be killed.
#pragma once

#include "runtime/host/shared_memory.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace rc {

using Nanoseconds = std::int64_t;

class CallTree {
public:
  /// Calls and lines alternate on the way down from the root.
  struct Node {
    enum class Kind : unsigned char {
      /// Has no parent, and lends its text to other nodes.
      Name,
      Call,
      Line,
      /// Under the line that made it. Its name says what and why.
      Process,
    };

    std::string_view text() const {
      return {reinterpret_cast<const char*>(name + 1), name->number};
    }

    Kind kind;
    /// A line's number, or the size of the text that follows a `Name`.
    unsigned number;
    Node* parent;
    const Node* name;
    Node* nextInBucket;
    std::atomic<std::int64_t> count;
    /// Without that of the nodes below it.
    std::atomic<Nanoseconds> time;
  };

  /// Null if there is no memory.
  static SharedMemory<CallTree> create();

  /// These find or add a node. Once the tree is full they give one that is no part of it.
  const Node& name(std::string_view text);
  Node& child(Node* parent, Node::Kind kind, const Node& name, unsigned number = 0);

  std::vector<const Node*> nodes() const;
  bool isFull() const { return used_ > sizeof arena_; }

  /// A counter that a process and its children share. It is reused after thousands of others.
  std::atomic<Nanoseconds>& newCounter();

private:
  Node& intern(Node::Kind kind, Node* parent, const Node* name, unsigned number,
               std::string_view text);

  // All start as the zeros of fresh pages.
  std::atomic<Node*> buckets_[1 << 14];
  std::atomic<Nanoseconds> counters_[1 << 14];
  std::atomic<std::size_t> countersGiven_;
  std::atomic<std::size_t> used_;
  Node overflow_;
  alignas(Node) char arena_[64 << 20];
};

} // namespace rc
