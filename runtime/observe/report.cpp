#include "runtime/observe/report.h"

#include <algorithm>
#include <map>
#include <utility>

namespace rc {
namespace {

using Node = CallTree::Node;
using Kind = Node::Kind;

struct Row {
  Nanoseconds total = 0;
  Nanoseconds self = 0;
  std::int64_t count = 0;
  /// Keeps a row that is twice on one path from getting the time twice.
  const Node* lastCharged = nullptr;
};
using Table = std::map<std::string, Row>;

std::string labelOf(const Node& node) {
  std::string label(node.text());
  return node.number ? label + ':' + std::to_string(node.number) : label;
}

std::string column(const std::string& text) {
  constexpr std::size_t width = 11;
  return std::string(text.size() < width ? width - text.size() : 1, ' ') + text;
}

std::string milliseconds(Nanoseconds time) {
  const Nanoseconds hundredths = (time + 5'000) / 10'000;
  return std::to_string(hundredths / 100) + '.' + std::to_string(100 + hundredths % 100).substr(1);
}

std::vector<const Table::value_type*> greatestFirst(const Table& table, std::int64_t Row::* key) {
  std::vector<const Table::value_type*> rows;
  for (const auto& row : table)
    rows.push_back(&row);
  std::ranges::sort(rows, [&](const auto* a, const auto* b) {
    return a->second.*key != b->second.*key ? a->second.*key > b->second.*key : a->first < b->first;
  });
  return rows;
}

std::string timesOf(const Table& table, std::int64_t Row::* key, const char* counted,
                    const char* subject, bool isBrief) {
  constexpr std::size_t briefRows = 20;
  if (table.empty())
    return "";
  std::string text =
      '\n' + column("self ms") + column("total ms") + column(counted) + "  " + subject + '\n';
  std::size_t shown = 0;
  for (const auto* entry : greatestFirst(table, key)) {
    if (isBrief && shown++ == briefRows)
      return text + column("...") + "  " + std::to_string(table.size() - briefRows) +
             " more, which --profile=FILE lists\n";
    const auto& [label, row] = *entry;
    text += column(milliseconds(row.self)) + column(milliseconds(row.total)) +
            column(std::to_string(row.count)) + "  " + label + '\n';
  }
  return text;
}

std::string processesOf(const Table& table) {
  std::string text =
      table.empty() ? "" : '\n' + column("processes") + "  line, program and reason\n";
  for (const auto* entry : greatestFirst(table, &Row::count))
    text += column(std::to_string(entry->second.count)) + "  " + entry->first + '\n';
  return text;
}

} // namespace

std::string reportOf(const CallTree& tree, Nanoseconds elapsed, bool isBrief) {
  Table lines;
  Table functions;
  Table processes;
  std::int64_t processCount = 0;
  auto rowOf = [&](const Node& node) -> Row& {
    return (node.kind == Kind::Line ? lines : functions)[labelOf(node)];
  };
  for (const Node* node : tree.nodes()) {
    if (node->kind == Kind::Process) {
      processes[labelOf(*node->parent) + "  " + labelOf(*node)].count += node->count;
      processCount += node->count;
      continue;
    }
    rowOf(*node).count += node->count;
    if (node->kind != Kind::Line)
      continue;
    const Nanoseconds time = node->time;
    rowOf(*node).self += time;
    if (node->parent)
      rowOf(*node->parent).self += time;
    for (const Node* above = node; above; above = above->parent)
      if (Row& row = rowOf(*above); std::exchange(row.lastCharged, node) != node)
        row.total += time;
  }
  return "profile: " + milliseconds(elapsed) + " ms, " + std::to_string(processCount) +
         (processCount == 1 ? " process\n" : " processes\n") +
         (tree.isFull() ? "There were too many different chains of calls; some are left out.\n"
                        : "") +
         timesOf(lines, &Row::self, "commands", "line", isBrief) +
         timesOf(functions, &Row::total, "calls", "function", isBrief) + processesOf(processes);
}

std::string foldedStacksOf(const CallTree& tree) {
  auto frameOf = [](const Node& node) {
    std::string label = labelOf(node);
    std::ranges::replace_if(label, [](char c) { return c == ';' || c == '\n'; }, '_');
    return label;
  };
  Table stacks;
  for (const Node* node : tree.nodes()) {
    if (node->kind != Kind::Line)
      continue;
    std::string stack = frameOf(*node);
    for (const Node* above = node->parent; above; above = above->parent)
      if (above->kind == Kind::Call)
        stack.insert(0, frameOf(*above) + ';');
    stacks[stack].self += node->time;
  }
  std::string text;
  for (const auto& [stack, row] : stacks)
    text += stack + ' ' + std::to_string((row.self + 999) / 1000) + '\n';
  return text;
}

} // namespace rc
