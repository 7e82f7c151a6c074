// Whole scripts, and their division into functions.
//
// Commands share nothing but the shell, so any of them can move to a function of its own. That
// keeps functions small and shallow whatever the script, and compile time linear.
#include "frontend/sensitive_words.h"
#include "frontend/walk.h"
#include "lower/build/lowerer.h"

namespace rc {
namespace {

constexpr std::size_t maxInstructions = 400;
constexpr int maxRegionDepth = 24;

/// Whether flag v or s may come into force. They see every line, blank ones too.
bool watchesLines(const Script& script) {
  bool watches = script.interpreterFlags().find_first_of("svV") != std::string::npos;
  for (const Line& line : script.lines)
    ast::forEachNode(*line.commands, [&](const ast::Node& node) {
      const auto* simple = node.as<ast::Simple>();
      if (simple && simple->words.size() == 3 && ast::isBareWord(*simple->words[0], "flag"))
        for (std::string_view letter : {"s", "v", "V"})
          watches |= ast::isBareWord(*simple->words[1], letter);
    });
  return watches;
}

} // namespace

ir::Operand Lowerer::addFunction(ir::Module& module, const LowerOptions& options,
                                 ir::Function prototype, Fill fill) {
  Operand code{Operand::Kind::Code, static_cast<std::int64_t>(module.functions.size())};
  Lowerer lowerer(module, options, module.functions.emplace_back(std::move(prototype)));
  lowerer.builder_.origin.line = lowerer.builder_.function.line;
  fill(lowerer);
  return code;
}

ir::Operand Lowerer::outline(Fill fill) {
  const ir::Function& parent = builder_.function;
  return addFunction(module_, options_,
                     {.name = parent.name, .script = parent.script, .line = builder_.origin.line},
                     fill);
}

ir::Operand Lowerer::outline(const ast::Command* body) {
  return outline([&](Lowerer& part) { part.command(body); });
}

void Lowerer::inPieces(std::size_t count,
                       llvm::function_ref<void(Lowerer&, std::size_t)> lowerItem) {
  std::size_t next = 0;
  auto fill = [&](Lowerer& into) {
    while (next < count && into.builder_.count < maxInstructions)
      lowerItem(into, next++);
  };
  fill(*this);
  while (next < count)
    emit(Op::Invoke, outline(fill));
}

bool Lowerer::shouldOutline(const ast::Command& command) const {
  bool isLoop = command.is<ast::For>() || command.is<ast::While>();
  // An rc function that loops is likely to be worth optimising whole.
  return nesting_ >= maxRegionDepth || (isLoop && options_.outlineLoops && loops_ == 0 &&
                                        builder_.function.role != ir::Function::Role::Definition);
}

void Lowerer::at(std::uint32_t line) {
  builder_.origin.line = line;
  emit(Op::at, placeOf(line));
}

ir::Operand Lowerer::placeOf(std::uint32_t line) const {
  return Operand::integer(Place{line, static_cast<unsigned>(builder_.function.script)}.packed());
}

void Lowerer::reach(const ast::Command& command) {
  at(command.line);
  if (options_.isObserved())
    emit(Op::reach, {placeOf(command.line),
                     module_.text(options_.backtrace ? lengthSensitiveWords(command) : "")});
}

void Lowerer::script(const Script& script) {
  bool watches = watchesLines(script);
  inPieces(script.lines.size(), [&](Lowerer& into, std::size_t i) {
    const Line& line = script.lines[i];
    if (line.commands->commands.empty() && !watches)
      return;
    into.builder_.origin.line = line.commands->line;
    into.emit(Op::read_line,
              module_.text(watches ? std::string(script.source.text(line.range)) : ""));
    into.commandHere(*line.commands);
  });
  // It is reached only if `exit` has become a function.
  if (script.trailingData) {
    at(script.trailingData->line);
    emit(Op::fail, module_.text("syntax error: " + script.trailingData->message));
  }
}

void Lowerer::setUp(llvm::ArrayRef<LowerInput> inputs) {
  emit(Op::configure, {Operand::enumerator(options_.tools), Operand::integer(options_.elideForks)});
  for (const LowerInput& input : inputs) {
    std::size_t index = module_.scripts.size();
    module_.scripts.push_back({input.file, input.script});
    Operand code = addFunction(
        module_, options_,
        {.role = ir::Function::Role::Script, .name = input.label(), .script = index, .line = 1},
        [&](Lowerer& lowerer) { lowerer.script(*input.script); });
    const std::string flags = input.script->interpreterFlags() + (index == 0 ? options_.flags : "");
    emit(Op::add_script,
         {module_.text(input.name), module_.text(input.file), module_.text(flags), code});
  }
  for (const LowerOptions::Folder& folder : options_.folders)
    emit(Op::add_folder, {module_.text(folder.at), module_.text(folder.image)});
  if (options_.isPlan9)
    emit(Op::become_plan9);
  if (options_.backtrace)
    emit(Op::backtrace);
  if (options_.isProfiled())
    emit(Op::profile, {module_.text(options_.profile), module_.text(options_.profileStacks)});
  if (options_.isAttachable)
    emit(Op::admit_visitors);
  if (options_.servesDebugger)
    emit(Op::serve_debugger);
}

ir::Module lower(llvm::ArrayRef<LowerInput> inputs, const LowerOptions& options) {
  ir::Module module;
  Lowerer::addFunction(module, options, {.role = ir::Function::Role::SetUp, .name = "set_up"},
                       [&](Lowerer& lowerer) { lowerer.setUp(inputs); });
  // Text may be run as code, and a job has a process only if the program has this name.
  for (std::size_t i = 0; i < module.constants.size(); ++i)
    if (llvm::any_of(module.constants[i],
                     [](llvm::StringRef word) { return word.contains("apid"); }))
      module.name("apid");
  return module;
}

} // namespace rc
