#include "runtime/process/plan9/env_folder.h"

#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"

#include <fcntl.h>

namespace rc {
namespace {

/// Empty for the folder itself.
std::string_view nameIn(std::string_view path) { return paths::after(EnvFolder::place, path); }

bool isFileName(std::string_view name) {
  return !name.empty() && name != "." && name != ".." && name.find('/') == std::string_view::npos;
}

int checkFileName(std::string_view name) {
  return isFileName(name) ? 0 : name.empty() ? -EISDIR : -ENOENT;
}

} // namespace

EnvFolder::Text EnvFolder::ownText(std::string_view name) const {
  const bool isFunction = name.starts_with(functionPrefix);
  const Symbol* symbol = shell_.symbols.find(name.substr(isFunction ? functionPrefix.size() : 0));
  if (!symbol || (isFunction ? !symbol->function : symbol->value.count == 0))
    return std::nullopt;
  std::string text;
  if (isFunction)
    text.append("fn ")
        .append(symbol->name)
        .append(" ")
        .append(symbol->function->printedText(shell_.stack)) += '\n';
  else
    for (const Word& word : symbol->value)
      text.append(rc::textOf(word)) += '\0';
  return text;
}

EnvFolder::Text EnvFolder::textOf(std::string_view name) {
  catchUp();
  Text own = ownText(name);
  auto known = known_.find(name);
  return known != known_.end() && known->second.own == own ? known->second.text : own;
}

List EnvFolder::wordsIn(const Text& text) {
  ListBuilder words;
  for (std::string_view rest = text ? *text : std::string_view(); !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find('\0'));
    words.add(word);
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return words.finish();
}

EnvFolder::Files EnvFolder::changes() {
  catchUp();
  Files files;
  for (const auto& [name, known] : known_)
    if (known.own == ownText(name))
      files.emplace_back(name, known.text);
  return files;
}

void EnvFolder::readTable() {
  const std::uint64_t version = table_.version();
  if (version == versionRead_)
    return;
  for (const SharedTable::Row& row : table_.rowsSince(versionRead_))
    if (Known& known = known_[row.key]; known.version != row.version)
      known = {row.text.starts_with(present) ? Text(row.text.substr(1)) : std::nullopt, row.version,
               ownText(row.key)};
  versionRead_ = version;
}

void EnvFolder::publish(Draft& draft) {
  if (int failure = draft.publish(shell_.host, table_))
    warn(shell_, "can't write /env/" + draft.name + ": " + errorText(failure));
}

void EnvFolder::catchUp() {
  for (const auto& draft : drafts_)
    publish(*draft);
  readTable();
}

void EnvFolder::takeBack() {
  lent_.clear();
  catchUp();
}

void EnvFolder::separate(bool empties, OwnProcess process) {
  catchUp();
  table_.separate(process);
  if (empties) {
    table_.clear();
    known_.clear();
  }
}

int EnvFolder::startDraft(std::string_view name, const Text& original, ChannelPtr& channel) {
  OwnedFd file;
  if (int failure = shell_.descriptors.makeFile(original.value_or(""), file))
    return failure;
  const std::weak_ptr weak =
      drafts_.emplace_back(std::make_shared<Draft>(std::string(name), file.get(), original));
  // A draft that is still there shows that this folder is too.
  auto close = [this, weak](Channel* closing) {
    const std::unique_ptr<Channel> owner(closing);
    if (const std::shared_ptr draft = weak.lock()) {
      drafts_.remove(draft);
      try {
        publish(*draft);
        readTable();
      } catch (const std::bad_alloc&) {
        complain(shell_, "rc: can't write to /env: out of memory\n");
      }
    }
  };
  channel = ChannelPtr(new Channel(Channel::Kind::Real), close);
  channel->becomeReal(std::move(file));
  return 0;
}

int EnvFolder::status(std::string_view path, struct stat& status) {
  const std::string_view name = nameIn(path);
  const Text text = name.empty() ? "" : isFileName(name) ? textOf(name) : std::nullopt;
  if (!text)
    return -ENOENT;
  status = describeServed(path, name.empty() ? S_IFDIR | 0775 : S_IFREG | 0666, text->size());
  return 0;
}

int EnvFolder::open(std::string_view path, int flags, ChannelPtr& channel) {
  const std::string_view name = nameIn(path);
  if (int failure = checkFileName(name))
    return failure;
  const Text text = textOf(name);
  if (!text && !(flags & O_CREAT))
    return -ENOENT;
  if ((flags & O_ACCMODE) == O_RDONLY) {
    channel = channelOfFile(*text, describeServed(path, S_IFREG | 0666, text->size()));
    return 0;
  }
  if ((flags & O_ACCMODE) == O_RDWR)
    return startDraft(name, text.value_or(""), channel);
  // What another process has just appended must stay.
  const int failure = flags & O_TRUNC ? table_.set(name, std::string(1, present))
                                      : table_.setUnlessWrittenSince(versionRead_, name,
                                                                     present + text.value_or(""));
  readTable();
  return failure ? failure : startDraft(name, std::nullopt, channel);
}

int EnvFolder::lend(std::string_view path, ChannelPtr& channel) {
  const std::string_view name = nameIn(path);
  if (!isFileName(name))
    return 0;
  const int failure = startDraft(name, textOf(name).value_or(""), channel);
  lent_.push_back(channel);
  return failure;
}

int EnvFolder::list(std::string_view path, std::vector<std::string>& names) {
  if (!nameIn(path).empty())
    return textOf(nameIn(path)) ? -ENOTDIR : -ENOENT;
  catchUp();
  shell_.symbols.forEach([&](const Symbol& symbol) {
    names.push_back(symbol.name);
    names.push_back(std::string(functionPrefix) + symbol.name);
  });
  for (const auto& known : known_)
    names.push_back(known.first);
  std::erase_if(names, [&](const std::string& name) { return !isFileName(name) || !textOf(name); });
  return 0;
}

int EnvFolder::remove(std::string_view path) {
  const std::string_view name = nameIn(path);
  if (int failure = checkFileName(name))
    return failure;
  if (!textOf(name))
    return -ENOENT;
  const int failure = table_.set(name, std::string(1, removed));
  readTable();
  return failure;
}

} // namespace rc
