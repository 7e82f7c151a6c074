#include "runtime/host/system.h"

#include <poll.h>

#include <algorithm>
#include <climits>
#include <cstring>

namespace rc {
namespace {

template <class Transfer>
long whenReady(const System& host, int fd, short event, Transfer transfer) {
  for (;;) {
    if (long result = transfer(); result != -EAGAIN)
      return result;
    pollfd request{fd, event, 0};
    if (int result = host.await(&rc_host::poll, &request, 1, -1); result < 0)
      return result;
  }
}

} // namespace

System::System(const rc_host* given)
    : table_(*rc_linux_host()), given_(given ? given : rc_linux_host()) {
  if (!given)
    return;
  using Entry = void (*)();
  std::size_t size = std::min(given->size, sizeof table_);
  for (std::size_t at = offsetof(rc_host, open); at + sizeof(Entry) <= size; at += sizeof(Entry)) {
    Entry entry = nullptr;
    std::memcpy(static_cast<void*>(&entry), reinterpret_cast<const char*>(given) + at,
                sizeof entry);
    if (entry)
      std::memcpy(reinterpret_cast<char*>(&table_) + at, static_cast<void*>(&entry), sizeof entry);
  }
}

int System::listDirectory(const char* path, std::vector<std::string>& names) const {
  auto found = [](void* data, const char* name) {
    if (std::string_view text = name; text != "." && text != "..")
      static_cast<std::vector<std::string>*>(data)->emplace_back(text);
  };
  for (;;) {
    names.clear();
    if (int result = call(&rc_host::list, path, +found, &names); result != -EINTR)
      return result;
  }
}

int System::workingDirectory(std::string& path) const {
  char buffer[PATH_MAX];
  int result = retry(&rc_host::getcwd, buffer);
  if (result >= 0)
    path = buffer;
  return result;
}

mode_t System::creationMask() const {
  // Not through `call`: the two together change nothing.
  mode_t mask = table_.umask(given_, 0);
  table_.umask(given_, mask);
  return mask;
}

long System::read(int fd, char* buffer, std::size_t size) const {
  return whenReady(*this, fd, POLLIN, [&] { return await(&rc_host::read, fd, buffer, size); });
}

long System::write(int fd, std::string_view bytes) const {
  return whenReady(*this, fd, POLLOUT,
                   [&] { return await(&rc_host::write, fd, bytes.data(), bytes.size()); });
}

std::string errorText(long failure) {
  // Unlike strerror, this ignores the locale of a program that embeds the script.
  const char* text = strerrordesc_np(static_cast<int>(-failure));
  return text ? text : "Unknown error";
}

} // namespace rc
