#include "runtime/tools/awk/world.h"

#include <cerrno>
#include <utility>

namespace rc::tools {
namespace {

class File final : public awk::Stream {
public:
  long read(std::span<char> buffer) override { return input->read(buffer); }
  int write(std::string_view bytes) override { return output->write(bytes); }
  int close() override { return output ? output->close() : 0; }

  std::unique_ptr<Input> input;
  std::unique_ptr<Output> output;
};

class Command final : public awk::Stream {
public:
  /// `processes` is null for an awk that reports a broken pipe instead of dying of it.
  explicit Command(Processes* processes) : processes_(processes) {}

  long read(std::span<char> buffer) override { return child->read(buffer); }
  int write(std::string_view bytes) override {
    const int error = child->write(bytes);
    if (error == -EPIPE && processes_)
      processes_->breakPipe();
    return error;
  }
  int close() override { return child->wait(); }

  std::unique_ptr<Child> child;

private:
  Processes* processes_;
};

} // namespace

int AwkWorld::open(const char* name, Access access, std::unique_ptr<awk::Stream>& stream) {
  if (access == Access::ReadCommand || access == Access::WriteCommand) {
    auto command = std::make_unique<Command>(dialect_.isGawk() ? nullptr : call_.processes());
    const auto pipe =
        access == Access::ReadCommand ? Processes::Pipe::Output : Processes::Pipe::Input;
    const int error = start(name, pipe, command->child);
    stream = std::move(command);
    return error;
  }
  auto file = std::make_unique<File>();
  int error = access == Access::Read
                  ? call_.files().open(name, file->input)
                  : call_.files().create(name, access == Access::Append, file->output);
  if (error == -ENOTSUP && access == Access::Read && call_.processes()) {
    if (std::string_view(name).starts_with("/proc/"))
      doubt();
    error = call_.processes()->openSpecial(name, file->input);
  }
  stream = std::move(file);
  return error;
}

int AwkWorld::start(const char* command, Processes::Pipe pipe, std::unique_ptr<Child>& child) {
  if (!call_.processes()) {
    doubt();
    return -ENOTSUP;
  }
  consumeInput();
  return call_.processes()->start(command, pipe, child);
}

int AwkWorld::system(const char* command) {
  std::unique_ptr<Child> child;
  const int error = start(command, Processes::Pipe::None, child);
  return error ? error : child->wait();
}

long AwkWorld::readInput(std::span<char> buffer) {
  Input* input = call_.input();
  if (!input)
    return -EBADF;
  if (const auto text = isStream_ ? std::nullopt : input->peek()) {
    const std::size_t size = text->copy(buffer.data(), buffer.size(), peeked_);
    peeked_ += size;
    return static_cast<long>(size);
  }
  isStream_ = true;
  return input->read(buffer);
}

void AwkWorld::consumeInput() {
  if (peeked_ > 0)
    call_.input()->skip(std::exchange(peeked_, 0));
  // A command may read some too.
  isStream_ = true;
}

void AwkWorld::flushOutput() {
  if (call_.processes())
    call_.processes()->flush();
}

std::vector<std::string> AwkWorld::environment() {
  return call_.processes() ? call_.processes()->environment() : std::vector<std::string>();
}

void AwkWorld::doubt() {
  if (!call_.standalone && call_.mayDecline())
    throw Declined();
}

} // namespace rc::tools
