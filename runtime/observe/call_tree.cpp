#include "runtime/observe/call_tree.h"

#include <functional>
#include <new>

namespace rc {

SharedMemory<CallTree> CallTree::create() {
  SharedMemory<CallTree> tree = mapShared<CallTree>();
  if (tree)
    tree->overflow_.name = &tree->overflow_;
  return tree;
}

const CallTree::Node& CallTree::name(std::string_view text) {
  return intern(Node::Kind::Name, nullptr, nullptr, text.size(), text);
}

CallTree::Node& CallTree::child(Node* parent, Node::Kind kind, const Node& name, unsigned number) {
  return intern(kind, parent, &name, number, {});
}

CallTree::Node& CallTree::intern(Node::Kind kind, Node* parent, const Node* name, unsigned number,
                                 std::string_view text) {
  const std::size_t hash = name ? reinterpret_cast<std::uintptr_t>(parent) * 31 +
                                      reinterpret_cast<std::uintptr_t>(name) + number
                                : std::hash<std::string_view>()(text);
  std::atomic<Node*>& bucket = buckets_[hash % std::size(buckets_)];
  Node* first = bucket;
  for (Node* fresh = nullptr;;) {
    for (Node* node = first; node; node = node->nextInBucket)
      if (node->kind == kind && node->parent == parent && node->number == number &&
          (name ? node->name == name : node->text() == text))
        return *node;
    if (!fresh) {
      const std::size_t size = (sizeof(Node) + text.size() + alignof(Node) - 1) & -alignof(Node);
      const std::size_t start = used_.fetch_add(size);
      if (start + size > sizeof arena_)
        return overflow_;
      fresh = new (arena_ + start) Node{kind, number, parent, name};
      if (!name)
        fresh->name = fresh;
      text.copy(arena_ + start + sizeof(Node), text.size());
    }
    fresh->nextInBucket = first;
    if (bucket.compare_exchange_strong(first, fresh))
      return *fresh;
  }
}

std::vector<const CallTree::Node*> CallTree::nodes() const {
  std::vector<const Node*> all;
  for (const std::atomic<Node*>& bucket : buckets_)
    for (const Node* node = bucket; node; node = node->nextInBucket)
      if (node->kind != Node::Kind::Name)
        all.push_back(node);
  return all;
}

std::atomic<Nanoseconds>& CallTree::newCounter() {
  std::atomic<Nanoseconds>& counter = counters_[countersGiven_++ % std::size(counters_)];
  counter = 0;
  return counter;
}

} // namespace rc
