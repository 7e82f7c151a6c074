#include "runtime/awk/run/array.h"

#include "runtime/text/text.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace rc::awk {
namespace {

// Plan 9 chains each new element at the head of its bucket. When the table has more than two for a
// bucket, it grows fourfold, which reverses every chain.
constexpr std::size_t firstPlan9Buckets = 50;
constexpr std::size_t plan9Load = 2;
constexpr std::size_t plan9Growth = 4;

std::uint32_t plan9Hash(Value key) {
  const Decimal digits(key.isText() ? 0 : static_cast<std::int64_t>(key.number()));
  std::uint32_t hash = 0;
  for (const char c : key.isText() ? key.text() : digits.text())
    hash = hash * 31 + static_cast<signed char>(c);
  return hash;
}

std::uint64_t mix(std::uint64_t bits) {
  __extension__ using Wide = unsigned __int128;
  const Wide product = Wide{bits} * 0x9E3779B97F4A7C15;
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

/// Up to eight bytes of a padded text.
std::uint64_t load(std::string_view text, std::size_t at = 0) {
  std::uint64_t word = 0;
  std::memcpy(&word, text.data() + at, sizeof word);
  const std::size_t size = text.size() - at;
  return size < sizeof word ? word & ((std::uint64_t{1} << size * 8) - 1) : word;
}

std::uint32_t hashOf(Value key) {
  if (!key.isText())
    return mix(static_cast<std::uint32_t>(key.number())) >> 32;
  const std::string_view text = key.text();
  std::uint64_t hash = text.size();
  for (std::size_t at = 0; at < text.size(); at += 8)
    hash = mix(hash ^ load(text, at));
  return hash ^ hash >> 32;
}

bool isSame(Value key, Value other) {
  if (!key.isText() || !other.isText())
    return key == other;
  const std::string_view one = key.text(), two = other.text();
  if (one.size() > 8)
    return one == two;
  return one.size() == two.size() && load(one) == load(two);
}

} // namespace

Value Array::keyOf(Value text) {
  const Value string(Value::Tag::String, text.string());
  const std::string_view digits = text.text();
  if (digits.empty() || digits.size() > 9 || (digits[0] == '0' && digits.size() > 1))
    return string;
  std::int32_t index = 0;
  for (const char c : digits) {
    if (!isDigit(c))
      return string;
    index = index * 10 + (c - '0');
  }
  return Value(index);
}

inline Array::Slot& Array::slotFor(Value key, std::uint32_t hash) {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t index = hash;; ++index) {
    Slot& slot = slots_[index & mask];
    if (!slot.place || (slot.hash == hash && isSame(key, elements_[slot.place - 1].key)))
      return slot;
  }
}

Value* Array::findHashed(Value key) {
  if (usedSlots_ == 0)
    return nullptr;
  const std::uint32_t place = slotFor(key, hashOf(key)).place;
  return place ? &elements_[place - 1].value : nullptr;
}

Value& Array::add(Value key) {
  ++version_;
  if (++size_ > plan9Load * buckets_ && hasPlan9Order_) {
    buckets_ *= plan9Growth;
    std::ranges::reverse(elements_);
    reindex(dense_.size());
  }
  if (!isDense(key) && key.number() < static_cast<double>(8 * size_ + 64))
    reindex(std::bit_ceil(static_cast<std::size_t>(key.number()) + 16));
  else if (elements_.size() > 2 * size_ + dense_.size() / 8 + 8)
    reindex(dense_.size());
  elements_.push_back({retain(key), {}});
  enter(key, elements_.size());
  return elements_.back().value;
}

void Array::enter(Value key, std::uint32_t place) {
  if (isDense(key)) {
    dense_[static_cast<std::uint32_t>(key.number())] = place;
    return;
  }
  if (++usedSlots_ * 2 > slots_.size())
    growHashTable();
  const std::uint32_t hash = hashOf(key);
  slotFor(key, hash) = {hash, place};
}

void Array::growHashTable() {
  std::vector<Slot> slots(std::max<std::size_t>(16, slots_.size() * 2));
  const std::size_t mask = slots.size() - 1;
  for (const Slot& slot : slots_) {
    if (!slot.place)
      continue;
    std::size_t index = slot.hash;
    while (slots[index & mask].place)
      ++index;
    slots[index & mask] = slot;
  }
  slots_ = std::move(slots);
}

void Array::reindex(std::size_t denseSize) {
  std::erase_if(elements_, [](const Element& element) { return element.key == absent; });
  dense_.assign(denseSize, 0);
  denseLimit_ = static_cast<double>(denseSize);
  slots_.clear();
  usedSlots_ = 0;
  for (std::uint32_t place = 0; const Element& element : elements_)
    enter(element.key, ++place);
}

void Array::erase(Value key) {
  std::uint32_t place = 0;
  if (isDense(key))
    std::swap(place, dense_[static_cast<std::uint32_t>(key.number())]);
  else if (usedSlots_ > 0)
    place = slotFor(key, hashOf(key)).place;
  if (!place)
    return;
  --size_;
  store(elements_[place - 1].key, absent);
  store(elements_[place - 1].value, {});
}

void Array::clear() {
  for (const Element& element : elements_) {
    if (isDense(element.key))
      dense_[static_cast<std::uint32_t>(element.key.number())] = 0;
    release(element.key);
    release(element.value);
  }
  elements_.clear();
  slots_.clear();
  size_ = usedSlots_ = 0;
  buckets_ = firstPlan9Buckets;
}

void Array::assign(std::span<const Value> values) {
  clear();
  if (values.size() >= dense_.size() || values.size() > plan9Load * buckets_) {
    for (double index = 0; const Value value : values)
      add(Value(++index)) = value;
    return;
  }
  ++version_;
  size_ = values.size();
  for (std::uint32_t place = 0; const Value value : values) {
    ++place;
    elements_.push_back({Value(place), value});
    dense_[place] = place;
  }
}

std::vector<Value> Array::keys() const {
  std::vector<Value> keys;
  keys.reserve(size_);
  for (const Element& element : elements_)
    if (element.key != absent)
      keys.push_back(retain(element.key));
  if (!hasPlan9Order_)
    return keys;

  std::vector<std::uint32_t> ends(buckets_);
  for (const Value key : keys)
    ++ends[plan9Hash(key) % buckets_];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Value> chained(size_);
  for (const Value key : keys)
    chained[--ends[plan9Hash(key) % buckets_]] = key;
  return chained;
}

} // namespace rc::awk
