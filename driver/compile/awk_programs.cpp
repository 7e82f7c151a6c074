#include "driver/compile/awk_programs.h"

#include "driver/analysis/nodes.h"
#include "runtime/awk/error.h"
#include "runtime/state/search_path.h"
#include "runtime/tools/awk/command_line.h"
#include "runtime/tools/awk/interpreter_line.h"
#include "runtime/tools/mode.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <set>

namespace rc::driver {
namespace {

/// Of instructions, in all. LLVM takes about two seconds for this many.
constexpr std::size_t budget = 6000;

class Finder {
public:
  explicit Finder(ToolMode mode) : mode_(mode) {}

  void search(const Script& script) {
    const Nodes nodes(script);
    nodes.each<ast::Simple>([&](const ast::Simple& call) { searchCall(call, nodes); });
  }

  /// It may be run by its first line, or given to `awk -f`.
  void search(const Folder::Entry& file) {
    const std::optional command = tools::awkOfScript(file.bytes);
    if (!command && !file.name.ends_with(".awk"))
      return;
    // awk ends the last line of a file, if need be.
    const std::string source = file.bytes + (file.bytes.ends_with('\n') ? "" : "\n");
    add("awk", source);
    if (command)
      add(*command, source);
  }

  AwkPrograms take() { return std::move(programs_); }

private:
  void add(std::string_view command, std::string_view source) {
    const tools::Tool* tool = tools::find(baseName(command));
    if (!tool)
      return;
    if (const std::optional dialect = standaloneDialect(mode_, *tool, command))
      return add(source, *dialect == tools::Dialect::Gnu        ? awk::gawk
                         : *dialect == tools::Dialect::NineBase ? awk::nineBase
                                                                : awk::plan9port);
    for (const awk::Dialect* dialect : {&awk::mawk, &awk::newMawk, &awk::oldGawk, &awk::gawk,
                                        &awk::newGawk, &awk::plan9port, &awk::nineBase})
      add(source, *dialect, /*mayDecline=*/true);
  }

  void searchCall(const ast::Simple& call, const Nodes& nodes) {
    const std::string command = knownText(*call.words.front()).value_or("");
    if (!tools::isAwk(command))
      return;
    // This will do for the value of any option, and for any operand.
    std::vector<std::string> texts;
    for (const ast::Word* word : llvm::drop_begin(call.words))
      texts.push_back(knownText(*word).value_or("computed="));
    const std::vector<std::string_view> words(texts.begin(), texts.end());
    const std::optional line = tools::AwkCommandLine::parse(words, awk::gawk);
    if (!line || !line->files.empty())
      return;
    const ast::Word& program = *call.words[words.size() - line->operands.size()];
    if (knownText(program))
      return add(command, line->text);

    // Long programs are often kept in a variable.
    const auto* variable = program.as<ast::Variable>();
    const std::optional name = variable ? knownText(*variable->name) : std::nullopt;
    nodes.each<ast::Assign>([&](const ast::Assign& assignment) {
      for (const ast::Binding& binding : assignment.bindings)
        if (name && knownText(*binding.name) == name)
          if (const std::optional text = knownText(*binding.value))
            add(command, *text);
    });
  }

  void add(std::string_view source, const awk::Dialect& dialect, bool mayDecline = false) {
    if (!seen_.emplace(source, &dialect).second)
      return;
    try {
      std::unique_ptr program = awk::compile(source, dialect);
      const std::uint64_t fingerprint = awk::fingerprintOf(*program);
      const std::size_t cost = fingerprints_.contains(fingerprint) ? 0 : program->code.size();
      if ((mayDecline && !program->isSure()) || size_ + cost > budget)
        return;
      size_ += cost;
      fingerprints_.insert(fingerprint);
      programs_.push_back({std::string(source), std::move(program)});
    } catch (const awk::Error&) {
      // It is reported if it is ever run.
      return;
    }
  }

  ToolMode mode_;
  AwkPrograms programs_;
  std::set<std::pair<std::string, const awk::Dialect*>> seen_;
  llvm::DenseSet<std::uint64_t> fingerprints_;
  std::size_t size_ = 0;
};

} // namespace

AwkPrograms findAwkPrograms(const Bundle& bundle, const Options& options) {
  if (!options.optimise || options.lowering.tools == ToolMode::None)
    return {};
  Finder finder(options.lowering.tools);
  for (const auto& script : bundle.scripts)
    finder.search(*script);
  for (const Folder& folder : bundle.folders)
    for (const Folder::Entry& file : folder.entries)
      finder.search(file);
  return finder.take();
}

} // namespace rc::driver
