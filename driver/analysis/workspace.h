// The scripts that are looked at together, the files that they source, and who sources whom.
#pragma once

#include "driver/analysis/unit.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Chrono.h>

#include <map>

namespace rc::driver {

using Units = llvm::SetVector<const Unit*>;

class Workspace {
public:
  /// Sourced files are also sought in the folder of `mainScript`, where most programs run.
  explicit Workspace(std::string_view mainScript = "");

  /// Makes the script a member, in place of the file that it is named after. That file's earlier
  /// unit is destroyed.
  const Unit& add(std::shared_ptr<const Script> script);
  /// The same for a file as it is saved, unless that cannot be read.
  void addSaved(const std::string& path);
  /// `owner` holds `unit`, and `. name` means it, whatever files there are.
  void embed(const Unit& owner, const std::string& name, const Unit& unit);

  /// The script's file counts as it is saved, from the next `refresh` on.
  void release(const Unit& unit);
  /// Takes in the files that were changed, made or removed. Only units from `add` stay valid.
  void refresh();

  /// Null if the file is not known.
  const Unit* find(const std::string& path) const;

  /// The unit, and then all that it sources, directly or not.
  Units sourcedBy(const Unit& unit);
  /// The same, and then the scripts that source the unit and all that they source.
  Units programOf(const Unit& unit);
  /// Whether some file that the unit sources cannot be found.
  bool lacksSource(const Unit& unit) { return linked(*owners_.lookup(&unit)).lacksSource; }

  /// The members, and all that they source.
  const Units& everything();
  /// The files that the scripts in the unit's folder source, and those scripts that source it.
  Units librariesBeside(const Unit& unit);

  /// Why sourced files that exist could not be read.
  const std::vector<std::string>& failures() const { return failures_; }

private:
  struct File {
    std::string path;
    /// Null if it cannot be read.
    std::unique_ptr<Unit> unit;
    /// Nothing if the text was given, and not read here.
    std::optional<llvm::sys::TimePoint<>> modified;
    bool isMember = false;
    bool isLinked = false;
    bool lacksSource = false;
    std::vector<File*> sources;
    std::vector<File*> embedded;
  };

  File& fileAt(const std::string& path);
  File& load(const std::string& path);
  void read(File& file);
  void install(File& file, std::shared_ptr<const Script> script);
  File& linked(File& file);
  void addSourced(Units& units);

  std::string home_;
  /// By real path.
  std::map<std::string, File> files_;
  llvm::DenseMap<const Unit*, File*> owners_;
  std::vector<File*> members_;
  llvm::StringMap<File*> embedded_;
  /// The scripts of each folder that was searched for libraries.
  std::map<std::string, std::vector<File*>> folders_;
  /// Both are empty until they are needed after a change.
  Units everything_;
  llvm::DenseMap<const Unit*, std::vector<const Unit*>> sourcers_;
  std::vector<std::string> failures_;
};

} // namespace rc::driver
