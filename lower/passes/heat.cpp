// Chooses the functions to optimise. Most rc code runs once, or only starts programs, and the
// optimiser would spend far longer on it than it could ever save.
#include "lower/passes/passes.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace rc::ir {
namespace {

/// How many instructions are optimised in all. It bounds the optimiser's share of compile time.
constexpr std::size_t budget = 600;
/// Loops deeper than this count as equally hot.
constexpr int maxHeat = 6;

class CallGraph {
public:
  explicit CallGraph(const Module& module) : nodes_(module.functions.size()) {
    for (auto [node, function] : llvm::zip(nodes_, module.functions))
      scan(node, function.body, 0);
    for (Node& node : nodes_)
      findCycles(node);
    for (Node& node : nodes_)
      warm(node, 0);
  }

  /// How many loops are around its innermost code. Recursion counts as two.
  int heatOf(std::size_t function) const { return nodes_[function].entry + nodes_[function].depth; }

private:
  struct Node {
    struct Call {
      Node* callee;
      int depth;
    };
    std::vector<Call> calls;
    int depth = 0;
    int entry = -1;
    bool recursive = false;
    enum : std::uint8_t { New, Open, Closed } visit = New;
  };

  void scan(Node& node, const Region& region, int depth) {
    node.depth = std::max(node.depth, depth);
    for (const Instruction& instruction : region.body) {
      for (Operand operand : instruction.operands)
        if (operand.is(Operand::Kind::Code) && instruction.op != Op::define)
          node.calls.push_back({&nodes_[operand.index], depth});
      for (const Region& inner : instruction.regions)
        scan(node, inner, depth + (instruction.op == Op::Loop));
    }
  }

  static void findCycles(Node& node) {
    node.recursive |= node.visit == Node::Open;
    if (node.visit != Node::New)
      return;
    node.visit = Node::Open;
    for (const Node::Call& call : node.calls)
      findCycles(*call.callee);
    node.visit = Node::Closed;
  }

  static void warm(Node& node, int heat) {
    heat = std::min(std::max(heat, node.recursive ? 2 : 0), maxHeat);
    if (heat <= node.entry)
      return;
    node.entry = heat;
    for (const Node::Call& call : node.calls)
      warm(*call.callee, heat + call.depth);
  }

  std::vector<Node> nodes_;
};

/// A function that mostly hands commands to the runtime has nothing to gain from inlining.
bool computes(const Function& function) {
  std::size_t work = 0;
  std::size_t commands = 0;
  forEachInstruction(function.body, [&](const Instruction& each) {
    commands += each.op == Op::run || each.op == Op::run_words || each.op == Op::capture ||
                each.op == Op::stage || each.op == Op::redirect;
    work += each.op != Op::at;
  });
  constexpr std::size_t costOfCommand = 5;
  return work > costOfCommand * commands;
}

} // namespace

void chooseHotCode(Module& module) {
  CallGraph graph(module);
  std::vector<std::size_t> order(module.functions.size());
  std::iota(order.begin(), order.end(), 0);
  llvm::sort(order, [&](std::size_t a, std::size_t b) {
    return std::pair(-graph.heatOf(a), a) < std::pair(-graph.heatOf(b), b);
  });
  std::size_t left = budget;
  for (std::size_t index : order) {
    Function& function = module.functions[index];
    std::size_t size = sizeOf(function);
    function.hot = graph.heatOf(index) > 0 && size <= left && computes(function);
    left -= function.hot ? size : 0;
  }
}

} // namespace rc::ir
