#include "driver/analysis/workspace.h"

#include "driver/analysis/sourced.h"
#include "driver/support/files.h"
#include "driver/support/inputs.h"
#include "runtime/value/clean_name.h"

#include <llvm/Support/FileSystem.h>

namespace rc::driver {
namespace {

namespace fs = llvm::sys::fs;

std::string realPathOf(const std::string& path) {
  llvm::SmallString<128> real;
  return fs::real_path(path, real) ? path : std::string(real);
}

llvm::sys::TimePoint<> modificationTime(const std::string& path) {
  fs::file_status status;
  return fs::status(path, status) ? llvm::sys::TimePoint<>() : status.getLastModificationTime();
}

} // namespace

Workspace::Workspace(std::string_view mainScript) : home_(folderOf(mainScript)) {}

Workspace::File& Workspace::fileAt(const std::string& path) {
  return files_.try_emplace(realPathOf(path), File{.path = path}).first->second;
}

void Workspace::install(File& file, std::shared_ptr<const Script> script) {
  owners_.erase(file.unit.get());
  file.unit = script ? std::make_unique<Unit>(std::move(script)) : nullptr;
  if (file.unit)
    owners_[file.unit.get()] = &file;
  file.isLinked = false;
}

void Workspace::read(File& file) {
  file.modified = modificationTime(file.path);
  llvm::Expected<std::unique_ptr<Script>> script = loadScript(file.path);
  if (!script)
    failures_.push_back(llvm::toString(script.takeError()));
  install(file, script ? std::move(*script) : nullptr);
}

Workspace::File& Workspace::load(const std::string& path) {
  // To `loadScript`, `-` is standard input.
  File& file = fileAt(path == "-" ? "./-" : path);
  if (!file.unit && !file.modified)
    read(file);
  return file;
}

const Unit& Workspace::add(std::shared_ptr<const Script> script) {
  File& file = fileAt(script->name);
  file.modified.reset();
  install(file, std::move(script));
  if (!std::exchange(file.isMember, true))
    members_.push_back(&file);
  everything_.clear();
  return *file.unit;
}

void Workspace::addSaved(const std::string& path) {
  if (File& file = load(path); !std::exchange(file.isMember, true))
    members_.push_back(&file);
  everything_.clear();
}

void Workspace::embed(const Unit& owner, const std::string& name, const Unit& unit) {
  embedded_[name] = owners_.lookup(&unit);
  owners_.lookup(&owner)->embedded.push_back(owners_.lookup(&unit));
}

void Workspace::release(const Unit& unit) {
  owners_.lookup(&unit)->modified = llvm::sys::TimePoint<>::min();
}

void Workspace::refresh() {
  failures_.clear();
  for (auto& [real, file] : files_) {
    if (file.modified && *file.modified != modificationTime(file.path))
      read(file);
    file.isLinked = false;
  }
  folders_.clear();
  everything_.clear();
}

const Unit* Workspace::find(const std::string& path) const {
  auto found = files_.find(realPathOf(path));
  return found == files_.end() ? nullptr : found->second.unit.get();
}

Workspace::File& Workspace::linked(File& file) {
  if (std::exchange(file.isLinked, true))
    return file;
  file.sources.clear();
  file.lacksSource = false;
  for (const ast::Word* word : file.unit->sources()) {
    if (File* embedded = embedded_.lookup(cleanName(knownText(*word).value_or("")))) {
      file.sources.push_back(embedded);
      continue;
    }
    const std::vector<std::string> paths = findSourced(*file.unit, *word, home_);
    file.lacksSource |= paths.empty();
    for (const std::string& path : paths)
      file.sources.push_back(&load(path));
  }
  file.sources.insert(file.sources.begin(), file.embedded.begin(), file.embedded.end());
  return file;
}

void Workspace::addSourced(Units& units) {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (std::size_t i = 0; i < units.size(); ++i)
    for (const File* source : linked(*owners_.lookup(units[i])).sources)
      if (source->unit)
        units.insert(source->unit.get());
}

Units Workspace::sourcedBy(const Unit& unit) {
  Units units;
  units.insert(&unit);
  addSourced(units);
  return units;
}

const Units& Workspace::everything() {
  if (!everything_.empty())
    return everything_;
  for (const File* member : members_)
    if (member->unit)
      everything_.insert(member->unit.get());
  addSourced(everything_);
  sourcers_.clear();
  for (const Unit* unit : everything_)
    for (const File* source : owners_.lookup(unit)->sources)
      sourcers_[source->unit.get()].push_back(unit);
  return everything_;
}

Units Workspace::programOf(const Unit& unit) {
  everything();
  Units above;
  above.insert(&unit);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (std::size_t i = 0; i < above.size(); ++i)
    for (const Unit* sourcer : sourcers_.lookup(above[i]))
      above.insert(sourcer);
  Units units = sourcedBy(unit);
  units.set_union(above);
  addSourced(units);
  return units;
}

Units Workspace::librariesBeside(const Unit& unit) {
  const std::string& name = unit.script().name;
  if (name == scriptName("-"))
    return {};
  auto [folder, isNew] = folders_.try_emplace(folderOf(name));
  if (isNew) {
    // A neighbour that cannot be read is no concern of this script's.
    const std::size_t failures = failures_.size();
    for (const std::string& path : scriptsNear(folder->first, /*levels=*/0))
      folder->second.push_back(&load(path));
    failures_.resize(failures);
  }
  Units libraries;
  for (File* neighbour : folder->second) {
    if (!neighbour->unit || neighbour->unit.get() == &unit)
      continue;
    for (const File* source : linked(*neighbour).sources)
      if (source->unit)
        libraries.insert((source->unit.get() == &unit ? neighbour : source)->unit.get());
  }
  addSourced(libraries);
  return libraries;
}

} // namespace rc::driver
