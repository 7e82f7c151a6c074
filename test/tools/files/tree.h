// A tree with one of each kind of file, for commands that may change any of it.
#pragma once

#include <initializer_list>
#include <string>

namespace rc::tools::testing {

class Tree {
public:
  Tree();
  Tree(const Tree&) = delete;
  ~Tree();

  /// Builds it and enters it. Its link `far` leads to another file system, if there is one.
  void plant() const;
  /// Removes it, and gives a line for each file that was in it.
  std::string fell() const;

private:
  std::string near_ = "/dev/shm/rcc-files-XXXXXX";
  std::string far_ = "/tmp/rcc-files-XXXXXX";
};

/// Ends the test if a system call has failed.
long require(long result);
void require(std::initializer_list<long> results);
std::string readToEnd(int descriptor);

} // namespace rc::tools::testing
