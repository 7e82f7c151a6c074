// Runs a tool with its input, its output and a few files all held in memory.
#pragma once

#include "runtime/tools/support/tool.h"

#include <algorithm>
#include <cerrno>
#include <map>
#include <new>

namespace rc::tools::testing {

class MemoryInput final : public Input {
public:
  std::string text;
  std::size_t offset = 0;
  bool peekable = true;
  /// The most that one read gives.
  std::size_t chunk = SIZE_MAX;
  struct stat status = {.st_mode = S_IFIFO};

  std::string_view rest() const { return std::string_view(text).substr(offset); }

  std::optional<std::string_view> peek() override {
    return peekable ? std::optional(rest()) : std::nullopt;
  }
  void skip(std::size_t count) override { offset += count; }
  long read(std::span<char> buffer) override {
    if (S_ISDIR(status.st_mode))
      return -EISDIR;
    const std::size_t count = rest().copy(buffer.data(), std::min(buffer.size(), chunk));
    offset += count;
    return static_cast<long>(count);
  }
  int describe(struct stat& result) override {
    result = status;
    return 0;
  }
};

class MemoryOutput final : public Output {
public:
  explicit MemoryOutput(std::string& text) : text_(text) {}

  int write(std::string_view bytes) override {
    text_ += bytes;
    return 0;
  }

private:
  std::string& text_;
};

/// Stops a tool that seems endless, as a closed pipe or a signal would.
struct Interrupted : std::bad_alloc {};

/// `operator new` interrupts a tool that asks for more than this at once.
inline std::size_t allocationLimit = SIZE_MAX;

class MemoryInvocation : public Invocation {
public:
  virtual ~MemoryInvocation() = default;

  std::map<std::string, std::string, std::less<>> variables;
  /// The only directory is `.`, which holds these.
  std::map<std::string, std::string> files;
  MemoryInput in;
  std::string out;
  std::string errors;
  bool discardsErrors = false;
  bool changedFiles = false;
  /// Each write uses up its size, and one more.
  std::size_t writeBudget = 1 << 20;
  std::size_t allocationBudget = 1 << 20;

  /// `words` starts with the tool's name.
  Outcome run(const std::vector<std::string>& words) {
    const std::vector<std::string_view> views(words.begin() + 1, words.end());
    arguments = views;
    const struct Limit {
      explicit Limit(std::size_t size) { allocationLimit = size; }
      ~Limit() { allocationLimit = SIZE_MAX; }
    } limit(allocationBudget);
    return find(words[0])->in(dialect)(*this);
  }

  std::optional<std::string_view> environment(std::string_view name) override {
    const auto found = variables.find(name);
    return found == variables.end() ? std::nullopt : std::optional<std::string_view>(found->second);
  }
  Input* input() override { return &in; }
  int open(const char* path, std::unique_ptr<Input>& file) override {
    auto opened = std::make_unique<MemoryInput>();
    if (const int error = status(path, opened->status))
      return error;
    opened->peekable = S_ISREG(opened->status.st_mode);
    if (!opened->peekable && !S_ISDIR(opened->status.st_mode) && !standalone)
      return -ENOTSUP;
    if (S_ISSOCK(opened->status.st_mode))
      return -ENXIO;
    if (opened->peekable)
      opened->text = contents(path);
    file = std::move(opened);
    return 0;
  }
  int create(const char* path, bool appends, std::unique_ptr<Output>& file) override {
    if (!appends)
      files[path].clear();
    file = std::make_unique<MemoryOutput>(files[path]);
    return changed(0);
  }
  void write(std::string_view bytes) override {
    if (bytes.size() >= writeBudget)
      throw Interrupted();
    writeBudget -= bytes.size() + 1;
    out += bytes;
  }
  void complain(std::string_view bytes) override { errors += bytes; }
  void poll() override { write({}); }
  bool mayDecline() const override {
    return in.offset == 0 && !changedFiles && out.size() < 4096 &&
           (errors.empty() || discardsErrors);
  }
  int describe(int number, struct stat& result) override {
    result = number == 0 ? in.status : decltype(in.status){.st_mode = S_IFIFO};
    return number == 2 && discardsErrors ? ::stat("/dev/null", &result) : 0;
  }
  bool isTerminal(int) override { return false; }
  int status(const char* path, struct stat& result) override {
    result = {.st_mode = S_IFDIR | 0755};
    if (std::string_view(path) == ".")
      return 0;
    if (!files.contains(path))
      return -ENOENT;
    result.st_mode = S_IFREG | 0644;
    result.st_size = std::ssize(files[path]);
    return 0;
  }
  int linkStatus(const char* path, struct stat& result) override { return status(path, result); }
  int access(const char* path, int) override { return files.contains(path) ? 0 : -ENOENT; }
  int workingDirectory(std::string& path) override {
    path = "/";
    return 0;
  }
  int listDirectory(const char*, std::vector<std::string>& names) override {
    for (const auto& [name, text] : files)
      names.push_back(name);
    return 0;
  }
  mode_t creationMask() override { return 022; }
  int makeDirectory(const char*, mode_t) override { return -EROFS; }
  int removeFile(const char* path) override { return changed(files.erase(path) ? 0 : -ENOENT); }
  std::int64_t now() override { return 1'000'000'000; }

protected:
  virtual std::string contents(const char* path) { return files[path]; }

  int changed(int error) {
    changedFiles |= error == 0;
    return error;
  }
};

} // namespace rc::tools::testing
