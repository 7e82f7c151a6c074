#include "frontend/dump.h"

namespace rc {
namespace {

using namespace ast;

#define RC_NAME(Name) #Name,
constexpr std::string_view kindNames[] = {RC_WORD_KINDS(RC_NAME) RC_COMMAND_KINDS(RC_NAME)};
#undef RC_NAME

std::string escaped(std::string_view text) {
  std::string out = "\"";
  for (char c : text) {
    if (c == '"' || c == '\\')
      out += '\\';
    out += c == '\n' ? std::string("\\n") : std::string(1, c);
  }
  return out + '"';
}

class Dumper {
public:
  explicit Dumper(Positions positions) : positions_(positions) {}

  std::string run(const Node& node) {
    child(&node);
    return out_.substr(1) + "\n";
  }

private:
  template <class Children> void entry(std::string_view title, Children children) {
    out_.append("\n").append(2 * depth_++, ' ').append(title);
    children();
    --depth_;
  }
  void note(std::string_view text) { out_.append(" ").append(text); }

  void child(const Node* node) {
    if (!node)
      return entry("Empty", [] {});
    entry(kindNames[static_cast<int>(node->kind)], [&] {
      auto typed = [this](const auto& self) { fields(self); };
      if (node->kind < Kind::Simple)
        return visit(static_cast<const Word&>(*node), typed);
      if (positions_ == Positions::Show)
        note("line " + std::to_string(node->line));
      visit(static_cast<const Command&>(*node), typed);
    });
  }
  template <class... Nodes> void children(const Nodes*... nodes) { (child(nodes), ...); }
  template <class T> void children(const Vector<T*>& nodes) {
    for (const T* node : nodes)
      child(node);
  }
  void optional(const Node* node) {
    if (node)
      child(node);
  }

  void fields(const Literal& node) {
    note(escaped(node.text));
    if (node.quoted)
      note("quoted");
  }
  void fields(const Variable& node) {
    constexpr std::string_view forms[] = {"value", "count", "joined", "interpolated"};
    note(forms[static_cast<int>(node.form)]);
    child(node.name);
    optional(node.subscripts);
  }
  void fields(const List& node) { children(node.items); }
  void fields(const Concat& node) { children(node.parts); }
  void fields(const Capture& node) {
    optional(node.separators);
    child(node.body);
  }
  void fields(const Process& node) {
    note(!node.writable ? "read" : node.readable ? "read-write" : "write");
    child(node.body);
  }

  void fields(const Simple& node) { children(node.words); }
  void fields(const Block& node) {
    if (node.braced)
      note("braced");
    children(node.commands);
  }
  void fields(const Assign& node) {
    for (const Binding& binding : node.bindings)
      entry("Binding", [&] { children(binding.name, binding.value); });
    optional(node.body);
  }
  void fields(const Redirect& node) {
    constexpr std::string_view names[] = {"Read", "Write", "Append", "ReadWrite",
                                          "Here", "Copy",  "Close"};
    for (const Redirection& redirection : node.redirections)
      entry(names[static_cast<int>(redirection.operation)], [&] {
        note(std::to_string(redirection.descriptor));
        if (redirection.operation == Redirection::Operation::Copy)
          note("from " + std::to_string(redirection.original));
        optional(redirection.target());
      });
    child(node.body);
  }
  void fields(const Pipeline& node) {
    for (const Pipeline::Stage& stage : node.stages)
      entry("Stage " + std::to_string(stage.output) + " to " + std::to_string(stage.input),
            [&] { child(stage.command); });
    child(node.last);
  }
  void fields(const AndOr& node) {
    child(node.first);
    for (const AndOr::Link& link : node.links)
      entry(link.onSuccess ? "And" : "Or", [&] { child(link.command); });
  }
  void fields(const Not& node) { child(node.body); }
  void fields(const Subshell& node) { child(node.body); }
  void fields(const Background& node) { child(node.body); }
  void fields(const If& node) { children(node.condition, node.body); }
  void fields(const IfNot& node) { child(node.body); }
  void fields(const While& node) { children(node.condition, node.body); }
  void fields(const For& node) {
    child(node.name);
    optional(node.words);
    child(node.body);
  }
  void fields(const Switch& node) {
    child(node.subject);
    for (const Switch::Case& arm : node.cases)
      entry("Case", [&] { children(arm.patterns, arm.body); });
  }
  void fields(const Match& node) { children(node.subject, node.patterns); }
  void fields(const Function& node) {
    child(node.names);
    optional(node.body);
  }

  Positions positions_;
  std::string out_;
  std::size_t depth_ = 0;
};

} // namespace

std::string dump(const ast::Node& node, Positions positions) { return Dumper(positions).run(node); }

} // namespace rc
