#include "runtime/value/list.h"

#include "runtime/value/pool.h"

#include <algorithm>
#include <charconv>

namespace rc {
namespace {

constinit Pool pool;

/// Stands before the bytes of a counted word.
struct TextHeader {
  Size allocated;
  Size references;

  /// The spare bytes let an inline word be copied whole, whatever its size.
  static constexpr Size needed(Size size) { return sizeof(TextHeader) + size + sizeof(Word); }
  static TextHeader* holding(Size* references) {
    return reinterpret_cast<TextHeader*>(references + 1) - 1;
  }
  static TextHeader* of(const Word& word) { return holding(&word.references()); }

  void free() { pool.free(this, allocated); }
};

/// The storage that slices share. It owns the words from `begin` to `end`.
struct Block {
  Size references;
  Size allocated;
  Word* begin;
  Word* end;

  Word* floor() { return reinterpret_cast<Word*>(this + 1); }
  Word* ceiling() { return reinterpret_cast<Word*>(reinterpret_cast<char*>(this) + allocated); }

  /// Null for a constant or short list.
  static Block* of(const Value& list) {
    return list.count > 1 && list.word.isCounted() ? reinterpret_cast<Block*>(&list.references())
                                                   : nullptr;
  }
  /// An empty block with no references.
  static Block* make(Size roomBefore, Size roomAfter) {
    Size size = Pool::roundUp(sizeof(Block) + (roomBefore + roomAfter) * sizeof(Word));
    auto* block = new (pool.allocate(size)) Block{0, size, nullptr, nullptr};
    block->begin = block->end = block->floor() + roomBefore;
    return block;
  }
  /// A new reference to two or more of its words.
  List share(const Word* first, Size count) {
    return Value{{{.words = first}, Word::countedTag | reinterpret_cast<Size>(this)}, count};
  }
};

Word retained(const Word& word) {
  if (word.isCounted())
    ++word.references();
  return word;
}

void release(const Word* begin, const Word* end) {
  for (const Word* word = begin; word != end; ++word)
    if (word->isCounted() && --word->references() == 0)
      TextHeader::of(*word)->free();
}

Word* copyWords(const Value& list, Word* to) {
  for (const Word& word : list)
    *to++ = retained(word);
  return to;
}

/// A word too long to be inline, whose text the caller fills in.
char* allocateText(Word& word, Size size, Size capacity) {
  Size allocated = Pool::roundUp(TextHeader::needed(capacity));
  char* text = reinterpret_cast<char*>(new (pool.allocate(allocated)) TextHeader{allocated, 1} + 1);
  word = {{.text = text}, Word::countedTag | size};
  return text;
}

/// Copies the single words `parts` and a NUL to text that has spare bytes at its end.
void copyText(Parts parts, char* to) {
  for (const Value* part : parts) {
    const Word& word = part->word;
    if (word.isInline())
      std::memcpy(to, &word, sizeof word);
    else
      std::memcpy(to, word.text, word.size());
    to += word.size();
  }
  *to = '\0';
}

/// Joins single inline words in one pass, unless there are others or too many.
inline bool glueInlineWords(Parts parts, Word& word) {
  constexpr Size mostParts = 32;
  if (parts.size() > mostParts)
    return false;
  char text[(mostParts + 1) * sizeof(Word)];
  char* end = text;
  for (const Value* part : parts) {
    if (part->count != 1 || !part->word.isInline())
      return false;
    Size size = part->word.size();
    std::memcpy(end, &part->word, sizeof(Word));
    end += size;
  }
  std::memset(end, 0, sizeof(Word));
  if (Size size = end - text; size <= Word::inlineCapacity) {
    std::memcpy(&word, text, sizeof word);
    word.tail |= (Word::inlineCapacity - size) << Word::tagShift;
  } else {
    char* to = allocateText(word, size, size);
    // Most such words are short, and the spare bytes make room for two whole blocks.
    std::memcpy(to, text, 2 * sizeof(Word));
    if (size >= 2 * sizeof(Word))
      std::memcpy(to, text, size + 1);
  }
  return true;
}

/// The block of `list`, if it can take that many words on each side of the slice.
Block* blockWithRoom(const Value& list, Size before, Size after) {
  Block* block = Block::of(list);
  if (!block)
    return nullptr;
  auto* first = const_cast<Word*>(list.word.words);
  Word* last = first + list.count;
  if (static_cast<Size>(first - block->floor()) < before ||
      static_cast<Size>(block->ceiling() - last) < after)
    return nullptr;
  if (block->references == 1) {
    // No other slice is left to see the words beyond this one.
    release(std::exchange(block->begin, first), first);
    release(last, std::exchange(block->end, last));
  }
  return (!before || block->begin == first) && (!after || block->end == last) ? block : nullptr;
}

} // namespace

List::List(std::string_view text) {
  count = 1;
  if (text.size() > Word::inlineCapacity) {
    char* copy = allocateText(word, text.size(), text.size());
    copy[text.copy(copy, text.size())] = '\0';
  } else {
    word = {{0}, (Word::inlineCapacity - text.size()) << Word::tagShift};
    std::copy(text.begin(), text.end(), reinterpret_cast<char*>(&word));
  }
}

void abi::rc_slow_free(Size* references, Bool isBlock) {
  if (!isBlock)
    return TextHeader::holding(references)->free();
  auto* block = reinterpret_cast<Block*>(references);
  release(block->begin, block->end);
  pool.free(block, block->allocated);
}

List numberWord(long number) {
  char digits[24];
  return List(std::string_view(digits, std::to_chars(digits, std::end(digits), number).ptr));
}

void compact(Value& list) {
  constexpr Size fewWords = 16;
  const Block* shared = Block::of(list);
  if (!shared ||
      static_cast<Size>(shared->end - shared->begin) < std::max(4 * list.count, fewWords))
    return;
  Block* block = Block::make(0, list.count);
  block->end = copyWords(list, block->end);
  store(list, block->share(block->begin, list.count));
}

List slice(const Value& list, Size start, Size count) {
  if (count <= 1)
    return count == 0 ? List() : List(list[start]);
  List part = list;
  part.word.words += start;
  part.count = count;
  compact(part);
  return part;
}

List flatten(Parts parts) {
  const Value* longest = &emptyValue;
  Size longestIndex = 0;
  Size before = 0;
  Size total = 0;
  for (Size i = 0; i < parts.size(); ++i) {
    if (parts[i]->count > longest->count) {
      longest = parts[i];
      longestIndex = i;
      before = total;
    }
    total += parts[i]->count;
  }
  if (total == longest->count)
    return *longest;

  Size after = total - before - longest->count;
  if (Block* block = blockWithRoom(*longest, before, after)) {
    Word* to = block->begin -= before;
    for (const Value* part : parts.first(longestIndex))
      to = copyWords(*part, to);
    for (const Value* part : parts.subspan(longestIndex + 1))
      block->end = copyWords(*part, block->end);
    return block->share(longest->word.words - before, total);
  }

  // A list that has grown is likely to grow again, perhaps at its other end.
  Size slack = longest->count / 2;
  Block* block = Block::make(slack, total + slack);
  for (const Value* part : parts)
    block->end = copyWords(*part, block->end);
  return block->share(block->begin, total);
}

bool tryAppend(Value& list, const Word& word) {
  Block* block = blockWithRoom(list, 0, 1);
  if (!block)
    return false;
  *block->end++ = retained(word);
  ++list.count;
  return true;
}

bool tryPrepend(Value& list, const Word& word) {
  Block* block = blockWithRoom(list, 1, 0);
  if (!block)
    return false;
  *--block->begin = retained(word);
  --list.word.words;
  ++list.count;
  return true;
}

List glue(Parts parts) {
  List result;
  tryGlueInto(result, parts);
  return result;
}

bool tryGlueInto(Value& owner, Parts parts) {
  Word word{};
  if (!glueInlineWords(parts, word)) {
    Size size = 0;
    for (const Value* part : parts) {
      if (part->count != 1)
        return false;
      size += part->word.size();
    }
    const Word& first = parts.front()->word;
    // A part that is not the owner itself holds one more reference.
    bool grows = first.isCounted() && owner.count == 1 && first.head == owner.word.head &&
                 first.tail == owner.word.tail &&
                 first.references() == (parts.front() == &owner ? 1 : 2);
    if (grows && TextHeader::needed(size) <= TextHeader::of(first)->allocated) {
      copyText(parts.subspan(1), const_cast<char*>(first.text) + first.size());
      owner.word.tail = Word::countedTag | size;
      return true;
    }
    copyText(parts, allocateText(word, size, grows ? 2 * size : size));
  }
  abi::rc_drop(&owner);
  owner = {word, 1};
  return true;
}

void ListBuilder::add(List word) {
  if (list_.count == 0) {
    list_ = std::move(word);
  } else if (!tryAppend(list_, word.word)) {
    Size count = list_.count + 1;
    Block* block = Block::make(0, expected_ >= count ? expected_ : 2 * count);
    block->end = copyWords(word, copyWords(list_, block->end));
    list_ = block->share(block->begin, count);
  }
}

} // namespace rc
