#include "runtime/host/descriptors.h"

#include "frontend/characters.h"

#include <fcntl.h>

#include <algorithm>
#include <climits>
#include <utility>

namespace rc {
namespace {

Descriptors::Entry* find(std::vector<Descriptors::Entry>& entries, int number) {
  for (Descriptors::Entry& entry : entries)
    if (entry.number == number)
      return &entry;
  return nullptr;
}

/// For a descriptor that cannot block.
int fill(const System& host, int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    long written = host.write(fd, bytes);
    if (written < 0 && written != -EINTR)
      return static_cast<int>(written);
    bytes.remove_prefix(std::max(written, 0L));
  }
  return 0;
}

} // namespace

OwnedFd::OwnedFd(Descriptors& table, int fd) : table_(&table), fd_(fd) {
  table.makeRoomFor({fd});
  table.owned_[fd] = table.era_;
}

int OwnedFd::close() {
  const int fd = std::exchange(fd_, -1);
  if (fd < 0 || !table_->owns(fd))
    return 0;
  table_->owned_[fd] = Descriptors::notOwned;
  // Linux has closed the descriptor even if this fails.
  const int result = table_->host_.call(&rc_host::close, fd);
  return result == -EINTR ? 0 : result;
}

void Descriptors::makeRoomFor(std::initializer_list<int> fds) {
  try {
    owned_.resize(std::max<std::size_t>(owned_.size(), std::max(fds) + 1));
  } catch (const std::bad_alloc&) {
    for (int fd : fds)
      host_.call(&rc_host::close, fd);
    throw;
  }
}

ChannelPtr Descriptors::inherited(int number) {
  if (Entry* entry = find(inherited_, number))
    return entry->channel;
  ChannelPtr channel;
  struct stat status{};
  int result = owns(number) ? -EBADF : host_.retry(&rc_host::fstat, number, &status);
  if (result != -EBADF) {
    channel = std::make_shared<Channel>(Channel::Kind::Real);
    channel->fd = number;
    channel->isRegular = S_ISREG(status.st_mode);
  }
  inherited_.push_back({number, channel});
  return channel;
}

int Descriptors::inheritedFd(int number) {
  if (Entry* entry = find(inherited_, number))
    return entry->channel ? entry->channel->fd : -1;
  return owns(number) ? -1 : number;
}

ChannelPtr Descriptors::get(int number) {
  Entry* entry = find(entries_, number);
  return entry ? entry->channel : inherited(number);
}

ChannelPtr& Descriptors::slot(int number) {
  if (Entry* entry = find(entries_, number))
    return entry->channel;
  entries_.push_back({number, inherited(number)});
  return entries_.back().channel;
}

void Descriptors::set(int number, ChannelPtr channel) {
  // The table stays as it was if there is no memory for this.
  ChannelPtr& current = slot(number);
  shadowed_.push_back({number, std::move(channel)});
  std::swap(current, shadowed_.back().channel);
}

void Descriptors::restore(Mark mark) {
  RC_INVARIANT(mark <= shadowed_.size(), "redirections end in the reverse of their order");
  for (; shadowed_.size() > mark; shadowed_.pop_back())
    slot(shadowed_.back().number) = std::move(shadowed_.back().channel);
}

void Descriptors::hideRedirections() {
  for (Entry& entry : entries_)
    set(entry.number, inherited(entry.number));
}

std::vector<ChannelPtr> Descriptors::inMemoryAt(Mark mark) const {
  std::vector<ChannelPtr> channels;
  for (const Entry& entry : entries_) {
    auto covered = std::find_if(shadowed_.begin() + mark, shadowed_.end(),
                                [&](const Entry& old) { return old.number == entry.number; });
    const ChannelPtr& channel = covered == shadowed_.end() ? entry.channel : covered->channel;
    if (channel && channel->kind != Channel::Kind::Real &&
        std::find(channels.begin(), channels.end(), channel) == channels.end())
      channels.push_back(channel);
  }
  return channels;
}

void Descriptors::abandonBefore(Mark mark) {
  for (Mark i = 0; i < mark; ++i)
    shadowed_[i].channel = nullptr;
}

int Descriptors::makePipe(Pipe& pipe) {
  int fds[2];
  int capacity = host_.retry(&rc_host::pipe, fds);
  if (capacity < 0)
    return capacity;
  makeRoomFor({fds[0], fds[1]});
  pipe = {OwnedFd(*this, fds[0]), OwnedFd(*this, fds[1]), static_cast<std::size_t>(capacity)};
  return 0;
}

int Descriptors::makeFile(std::string_view bytes, OwnedFd& file) {
  int fd = host_.retry(&rc_host::open_temporary);
  if (fd < 0)
    return fd;
  file = OwnedFd(*this, fd);
  if (int failure = fill(host_, fd, bytes))
    return failure;
  return static_cast<int>(host_.retry(&rc_host::lseek, fd, 0, SEEK_SET));
}

int Descriptors::realise(Channel& channel) {
  if (channel.kind == Channel::Kind::Null) {
    int fd = host_.retry(&rc_host::open, "/dev/null", O_RDWR, 0);
    if (fd >= 0)
      channel.becomeReal(OwnedFd(*this, fd));
    return std::min(fd, 0);
  }
  if (channel.file) {
    OwnedFd file;
    long result = makeFile(channel.bytes, file);
    if (result == 0)
      result = host_.retry(&rc_host::lseek, file.get(), channel.taken, SEEK_SET);
    if (result >= 0)
      channel.becomeReal(std::move(file));
    return static_cast<int>(std::min(result, 0L));
  }
  std::string_view unread = std::string_view(channel.bytes).substr(channel.taken);
  Pipe pipe;
  int failure = makePipe(pipe);
  // A user who has many pipes open gets small ones.
  if (!failure)
    failure = unread.size() <= pipe.capacity ? fill(host_, pipe.writer.get(), unread)
                                             : makeFile(unread, pipe.reader);
  if (!failure)
    channel.becomeReal(std::move(pipe.reader));
  return failure;
}

std::vector<rc_mapping> Descriptors::mappings() const {
  std::vector<rc_mapping> result;
  for (const auto& [number, channel] : entries_) {
    RC_INVARIANT(!channel || channel->fd >= 0, "another process cannot share a channel in memory");
    if (!channel || channel->fd != number || owns(number))
      result.push_back({number, channel ? channel->fd : -1});
  }
  return result;
}

int Descriptors::commit(OwnProcess) {
  std::vector<Entry> nulls;
  for (Entry& entry : entries_) {
    int failure = entry.channel && entry.channel->fd < 0 ? realise(*entry.channel) : 0;
    // An empty chroot has no /dev/null.
    if (failure == -ENOENT)
      nulls.push_back({entry.number, std::move(entry.channel)});
    else if (failure)
      return failure;
  }
  std::vector<rc_mapping> changes = mappings();
  if (int failure = host_.retry(&rc_host::remap, changes.data(), changes.size()))
    return failure;
  for (const rc_mapping& change : changes)
    if (owns(change.target))
      owned_[change.target] = notOwned;
  // Frames that will never be returned to hold some of these.
  for (std::size_t fd = 0; fd < owned_.size(); ++fd)
    if (owned_[fd])
      host_.call(&rc_host::close, static_cast<int>(fd));
  owned_.clear();
  inherited_ = entries_ = nulls;
  shadowed_.clear();
  return 0;
}

Descriptors::Inheritance::Inheritance(Descriptors& table)
    : table_(table), passedOn_(table.entries_), replaced_(passedOn_), mark_(table.mark()),
      era_(++table.era_) {
  for (Entry& entry : replaced_)
    std::swap(entry.channel, find(table.inherited_, entry.number)->channel);
}

Descriptors::Inheritance::~Inheritance() {
  for (Entry& entry : replaced_)
    find(table_.inherited_, entry.number)->channel = std::move(entry.channel);
  --table_.era_;
}

void Descriptors::Inheritance::closeTheRest() {
  // No channel may be left to close a number that has been given out again.
  table_.abandonBefore(mark_);
  const auto isPassedOn = [&](int fd) {
    return std::ranges::any_of(
        passedOn_, [&](const Entry& entry) { return entry.channel && entry.channel->fd == fd; });
  };
  // An inherited descriptor is in use for as long as its own number is not redirected.
  for (const auto& [number, channel] : replaced_)
    if (channel && channel->fd == number && !channel->owner) {
      channel->owner = OwnedFd(table_, channel->fd);
      table_.backdate(channel->fd);
    }
  for (int fd = 0; static_cast<std::size_t>(fd) < table_.owned_.size(); ++fd)
    if (table_.owns(fd) && table_.owned_[fd] < era_ && !isPassedOn(fd))
      OwnedFd(table_, fd).close();
  replaced_.clear();
}

int Descriptors::closeAboveStandard(OwnProcess) {
  for (auto* entries : {&entries_, &shadowed_, &inherited_})
    for (Entry& entry : *entries) {
      if (entry.number > 2) {
        entry.channel = nullptr;
      } else if (entry.channel && entry.channel->fd > 2 && !entry.channel->owner) {
        entry.channel->owner = OwnedFd(*this, entry.channel->fd);
      }
    }
  unsigned fd = 3;
  for (; fd < owned_.size(); ++fd)
    if (!owned_[fd])
      host_.call(&rc_host::close, static_cast<int>(fd));
  return host_.retry(&rc_host::close_range, fd, UINT_MAX);
}

std::optional<int> descriptorNamed(const System& host, const char* file) {
  if (int number = host.retry(&rc_host::descriptor_named, file); number >= 0)
    return number;
  std::string_view path = file;
  constexpr std::string_view standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
  if (const auto* name = std::find(standard, standard + 3, path); name != standard + 3)
    return name - standard;
  for (std::string_view folder : {"/dev/fd/", "/proc/self/fd/"})
    if (path.starts_with(folder) && path.size() > folder.size()) {
      path.remove_prefix(folder.size());
      std::uint64_t number = takeNumber(path);
      return path.empty() && number <= INT_MAX ? std::optional<int>(number) : std::nullopt;
    }
  return std::nullopt;
}

} // namespace rc
