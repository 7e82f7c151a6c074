#include "driver/compile/keeper.h"

#include "driver/compile/toolchain.h"
#include "driver/support/files.h"

#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>

namespace rc::driver {

Keeper::Keeper(llvm::ArrayRef<const char*> arguments, const Options& options) {
  // A snapshot of files would not show what has come to a folder.
  if (!options.folders.empty())
    return;
  recipe_ =
      cache::Recipe::of(resourceFolder(), arguments.drop_back(options.scriptArguments.size()));
  if (!recipe_)
    return;
  files_ = {options.script};
  for (const Options::Embedded& embedded : options.embedded)
    files_.push_back(embedded.path);
  if (!llvm::is_contained(files_, "-"))
    snapshot_ = cache::snapshotOf(files_);
}

void Keeper::keep(llvm::StringRef executable, const std::string& warnings) const {
  namespace fs = llvm::sys::fs;
  constexpr std::size_t largestProgram = 8 << 20;
  if (executable.size() > largestProgram || !snapshot_ || snapshot_ != cache::snapshotOf(files_) ||
      fs::create_directories(cache::folderName(), /*IgnoreExisting=*/true, fs::owner_all))
    return;
  const std::optional folder = cache::folder();
  if (!folder)
    return;
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.Expiration = std::chrono::days(30);
  policy.MaxSizeFiles = 100;
  // A limit in bytes would have it ask for the free space, and abort if that failed.
  policy.MaxSizePercentageOfAvailableSpace = 0;
  llvm::pruneCache(*folder, policy);
  llvm::consumeError(
      writeAtomically(*folder + '/' + recipe_->fileName(),
                      makeEntry(executable.str(), *recipe_, files_, *snapshot_, warnings), 0700));
}

} // namespace rc::driver
