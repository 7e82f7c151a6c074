#include "driver/compile/deps.h"

#include "driver/analysis/uses.h"
#include "driver/support/files.h"
#include "runtime/value/clean_name.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <set>

namespace rc::driver {
namespace {

namespace fs = llvm::sys::fs;

/// The program's scripts, and those that it would read at run time as far as they can be found.
class Survey {
public:
  Survey(const Bundle& bundle, const Options& options)
      : finder_(options.lowering.tools, options.embeddedNames()),
        folder_(llvm::sys::path::parent_path(options.script)) {
    for (const auto& script : bundle.scripts)
      add(*script);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t i = 0; i < scripts_.size(); ++i)
      for (const Use& use : finder_.uses(*scripts_[i]))
        if (use.kind == Use::Kind::Source && use.provider == Use::Provider::External)
          follow(use.name);
  }

  std::string listing() const {
    // In the order of the enumerators.
    constexpr const char* kinds[] = {"source", "program"};
    constexpr const char* providers[] = {"embedded", "built-in", "external", "external",
                                         "computed"};
    std::string text;
    llvm::StringSet<> listed;
    for (const Script* script : scripts_)
      for (const Use& use : finder_.uses(*script)) {
        std::string what = std::string(kinds[static_cast<int>(use.kind)]) + '\t' +
                           providers[static_cast<int>(use.provider)] + '\t';
        std::string place = field(script->name) + ':' + std::to_string(use.word->line);
        // One spelling may compute another name in each place.
        std::string key = use.provider == Use::Provider::Computed ? place : "";
        if (listed.insert(key.append(what).append(use.name)).second)
          text.append(what).append(field(use.name)).append("\t").append(place).append("\n");
      }
    return text;
  }

private:
  static std::string field(std::string text) {
    std::replace_if(text.begin(), text.end(), llvm::isSpace, ' ');
    return text;
  }

  void add(const Script& script) {
    if (fs::UniqueID id; !fs::getUniqueID(script.name, id))
      seen_.insert(id);
    finder_.learnFunctions(script);
    scripts_.push_back(&script);
  }

  /// Most programs run in the current folder or in their own.
  void follow(const std::string& name) {
    bool here = name.starts_with('/') || folder_.empty() || fs::is_regular_file(name);
    std::string path = cleanName(here ? name : folder_ + '/' + name);
    fs::UniqueID id;
    if (!fs::is_regular_file(path) || fs::getUniqueID(path, id) || seen_.contains(id))
      return;
    if (auto script = loadScript(path))
      add(*followed_.emplace_back(std::move(*script)));
    else
      llvm::errs() << "rcc: warning: " << llvm::toString(script.takeError()) << "\n";
  }

  UseFinder finder_;
  std::string folder_;
  std::vector<const Script*> scripts_;
  std::vector<std::unique_ptr<Script>> followed_;
  std::set<fs::UniqueID> seen_;
};

} // namespace

std::string listDependencies(const Bundle& bundle, const Options& options) {
  return Survey(bundle, options).listing();
}

} // namespace rc::driver
