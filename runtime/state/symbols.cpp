#include "runtime/state/symbols.h"

#include "frontend/printer.h"

namespace rc {
namespace {

/// FNV-1a. Names are a few bytes long, and `eval` looks up every one that it reads.
std::uint32_t hashOf(std::string_view name) {
  std::uint32_t hash = 2166136261U;
  for (unsigned char c : name)
    hash = (hash ^ c) * 16777619U;
  return hash;
}

} // namespace

std::string_view Function::printedText(Stack& stack) {
  if (text.empty() && body)
    stack.withRoom([&] { text = printed = print(*body); });
  return text;
}

Tree::~Tree() {
  for (Symbol* symbol : held)
    --symbol->holders;
}

Symbols::~Symbols() {
  // Their trees hold other symbols.
  forEach([](Symbol& symbol) { symbol.function = nullptr; });
}

Symbols::Bucket& Symbols::bucketFor(std::string_view name, std::uint32_t hash) const {
  for (Size index = hash;; ++index) {
    Bucket& bucket = buckets_[index & (capacity_ - 1)];
    if (!bucket.symbol || (bucket.hash == hash && bucket.symbol->name == name))
      return bucket;
  }
}

Symbol* Symbols::find(std::string_view name) const {
  return bucketFor(name, hashOf(name)).symbol.get();
}

Symbol& Symbols::unpinned(std::string_view name) {
  const std::uint32_t hash = hashOf(name);
  if (Symbol* symbol = bucketFor(name, hash).symbol.get())
    return *symbol;
  if (2 * size_ >= capacity_)
    grow();
  Bucket& bucket = bucketFor(name, hash);
  bucket = {std::make_unique<Symbol>(name), hash};
  ++size_;
  return *bucket.symbol;
}

void Symbols::sweep() {
  // Allocating comes first, so that a failure leaves every name within reach.
  auto old = std::exchange(buckets_, std::make_unique<Bucket[]>(capacity_));
  size_ = 0;
  for (Bucket& bucket : std::span(old.get(), capacity_))
    if (bucket.symbol && !bucket.symbol->isUnused()) {
      bucketFor(bucket.symbol->name, bucket.hash) = std::move(bucket);
      ++size_;
    }
  nextSweep_ = size_ + std::max<Size>(capacity_ / 4, 1024);
}

void Symbols::grow() {
  auto old = std::exchange(buckets_, std::make_unique<Bucket[]>(2 * capacity_));
  for (Bucket& bucket : std::span(old.get(), std::exchange(capacity_, 2 * capacity_)))
    if (bucket.symbol)
      bucketFor(bucket.symbol->name, bucket.hash) = std::move(bucket);
}

} // namespace rc
