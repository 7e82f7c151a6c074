#include "runtime/value/list.h"

#include "runtime/value/pool.h"

#include <algorithm>
#include <charconv>

namespace rc {
namespace {

constinit Pool pool;

/// Stands before the bytes of a counted word.
struct TextHeader {
  /// How much of the allocation lies before this header, for the text to grow into.
  Size lead;
  Size allocated;
  Size references;

  /// The spare bytes let an inline word be copied whole, whatever its size.
  static constexpr Size needed(Size size) { return sizeof(TextHeader) + size + sizeof(Word); }
  static TextHeader* holding(Size* references) {
    return reinterpret_cast<TextHeader*>(references + 1) - 1;
  }
  static TextHeader* of(const Word& word) { return holding(&word.references()); }

  char* floor() { return reinterpret_cast<char*>(this) - lead; }
  void free() { pool.free(floor(), allocated); }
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
  /// The first reference to a new block, which has two words or more.
  List whole() {
    references = 1;
    return sliceOf(begin, end - begin);
  }
  /// A new reference to two or more of its words.
  List share(const Word* first, Size count) {
    ++references;
    return sliceOf(first, count);
  }

private:
  List sliceOf(const Word* first, Size count) {
    Value list{{{.words = first}, Word::countedTag | reinterpret_cast<Size>(this)}, count};
    return List::adopt(list);
  }
};

Word retained(const Word& word) {
  const Word copy{{word.head}, word.tail};
  if (copy.isCounted())
    ++copy.references();
  return copy;
}

void release(const Word* begin, const Word* end) {
  for (const Word* word = begin; word != end; ++word)
    if (word->isCounted() && --word->references() == 0)
      TextHeader::of(*word)->free();
}

Word* copyWords(const Value& list, Word* to) {
  if (list.count == 1) {
    *to = retained(list.word);
    return to + 1;
  }
  for (const Word& word : list)
    *to++ = retained(word);
  return to;
}

/// Makes `word` the only reference to `size` bytes at `text`, within an allocation.
void placeText(Word& word, char* floor, Size allocated, char* text, Size size) {
  word = {{.text = text}, Word::countedTag | size};
  TextHeader* header = TextHeader::of(word);
  *header = {static_cast<Size>(reinterpret_cast<char*>(header) - floor), allocated, 1};
}

/// A word too long to be inline, whose text the caller fills in.
[[gnu::always_inline]] inline char* allocateText(Word& word, Size size, Size roomBefore = 0,
                                                 Size roomAfter = 0) {
  Size allocated = Pool::roundUp(TextHeader::needed(roomBefore + size + roomAfter));
  auto* floor = static_cast<char*>(pool.allocate(allocated));
  char* text = floor + sizeof(TextHeader) + roomBefore;
  placeText(word, floor, allocated, text, size);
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

/// Copies text and adds a NUL, in whole blocks, for which both sides have spare bytes.
void copyBlocks(char* to, const char* from, Size size) {
  for (Size at = 0; at < size; at += sizeof(Word))
    std::memcpy(to + at, from + at, sizeof(Word));
  to[size] = '\0';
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
    char* to = allocateText(word, size);
    // Most such words are short, and the spare bytes make room for two whole blocks.
    std::memcpy(to, text, 2 * sizeof(Word));
    if (size >= 2 * sizeof(Word))
      std::memcpy(to, text, size + 1);
  }
  return true;
}

Size sizeOf(Parts words) {
  Size size = 0;
  for (const Value* part : words)
    size += part->word.size();
  return size;
}

/// How far a counted word could grow at its front and at its back.
std::pair<Size, Size> roomAround(const Word& word) {
  TextHeader* header = TextHeader::of(word);
  const Size front = word.text - header->floor() - sizeof(TextHeader);
  return {front, header->allocated - TextHeader::needed(front + word.size())};
}

/// Adds words on each side of a text that nothing shares, if its allocation has the room.
bool tryGrowText(Word& word, Parts before, Parts after) {
  TextHeader* header = TextHeader::of(word);
  char* floor = header->floor();
  char* text = const_cast<char*>(word.text);
  const Size offset = text - floor;
  const Size front = sizeOf(before);
  const Size rest = word.size() + sizeOf(after);
  if (offset < sizeof(TextHeader) + front || offset + rest + sizeof(Word) > header->allocated)
    return false;
  copyText(after, text + word.size());
  Word grown{};
  placeText(grown, floor, header->allocated, text - front, front + rest);
  // Exactly, since the old text follows.
  for (char* to = text - front; const Value* part : before)
    to += textOf(part->word).copy(to, part->word.size());
  word = grown;
  return true;
}

/// The block of `list`, if it can take that many words on each side of the slice.
[[gnu::always_inline]] inline Block* blockWithRoom(const Value& list, Size before, Size after) {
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
    char* copy = allocateText(word, text.size());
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

void abi::rc_slow_word(Out out, Text text, Int size) {
  Word word{};
  copyBlocks(allocateText(word, size), text, size);
  *out = {word, 1};
}

void abi::rc_slow_rewrite(Cursor list, Text text, Int size) {
  if (Word& word = list->word; list->count == 1 && word.isCounted() && word.references() == 1) {
    // A text that is much shorter would keep the room of the old one alive.
    TextHeader& header = *TextHeader::of(word);
    const Size needed = word.text - header.floor() + size + sizeof(Word);
    if (needed <= header.allocated && header.allocated <= 2 * needed) {
      copyBlocks(const_cast<char*>(word.text), text, size);
      word.tail = Word::countedTag | size;
      return;
    }
  }
  rc_drop(list);
  rc_slow_word(list, text, size);
}

[[gnu::flatten]] void abi::rc_slow_keep_last(Cursor list) {
  const Value last{retained((*list)[list->count - 1]), 1};
  rc_drop(list);
  setFields(*list, last);
}

abi::Bool abi::rc_slow_is_among(View subject, View words) {
  return std::find(words->begin(), words->end(), subject->word) != words->end();
}

Word glueLong(Word left, Word right) {
  Word word{};
  char* to = allocateText(word, left.size() + right.size());
  auto add = [&](const Word& part) __attribute__((always_inline)) {
    // In halves, as it arrived: a load of the whole would wait for both stores.
    if (part.isInline()) {
      std::memcpy(to, &part.head, sizeof part.head);
      std::memcpy(to + sizeof part.head, &part.tail, sizeof part.tail);
    } else {
      std::memcpy(to, part.text, part.size());
    }
    to += part.size();
  };
  add(left);
  add(right);
  *to = '\0';
  return word;
}

List numberWord(long number) {
  if (number >= 0 && number <= 9)
    return Value{{{static_cast<Size>('0' + number)}, (Word::inlineCapacity - 1) << Word::tagShift},
                 1};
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
  store(list, block->whole());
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

void abi::rc_list(Out out, Views parts) {
  // So few words are copied in less time than it takes to look for room around one of the parts.
  constexpr Size fewWords = 10;
  Size total = 0;
  Views end = parts;
  for (; *end; ++end)
    total += (*end)->count;
  if (total < 2 || total > fewWords) {
    *out = flatten({parts, end}).release();
    return;
  }
  Block* block = Block::make(0, total);
  Word* to = block->end;
  for (const Value* part : Parts(parts, end))
    to = copyWords(*part, to);
  block->end = to;
  setFields(*out, block->whole().release());
}

[[gnu::noinline]] List flatten(Parts parts) {
  const Value* longest = &emptyValue;
  Size most = 0;
  Size longestIndex = 0;
  Size before = 0;
  Size total = 0;
  for (Size i = 0; i < parts.size(); ++i) {
    const Size count = parts[i]->count;
    if (count > most) {
      most = count;
      longest = parts[i];
      longestIndex = i;
      before = total;
    }
    total += count;
  }
  if (total == most)
    return *longest;

  Size after = total - before - most;
  if (Block* block = blockWithRoom(*longest, before, after)) {
    Word* to = block->begin -= before;
    for (const Value* part : parts.first(longestIndex))
      to = copyWords(*part, to);
    for (const Value* part : parts.subspan(longestIndex + 1))
      block->end = copyWords(*part, block->end);
    return block->share(longest->word.words - before, total);
  }

  // A list that has grown is likely to grow again, perhaps at its other end.
  Size slack = most / 2;
  Block* block = Block::make(slack, total + slack);
  Word* end = block->end;
  for (const Value* part : parts)
    end = copyWords(*part, end);
  block->end = end;
  return block->whole();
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
    if (std::any_of(parts.begin(), parts.end(), [](const Value* part) { return part->count != 1; }))
      return false;
    // A part that is not the owner itself holds one more reference.
    const auto own = std::find_if(parts.begin(), parts.end(), [&](const Value* part) {
      return part->word.isCounted() && isSameList(*part, owner) &&
             part->word.references() == (part == &owner ? 1 : 2);
    });
    const bool grows = own != parts.end();
    const Parts before(parts.begin(), own);
    const Parts after(own + grows, parts.end());
    // Growth at the front moves the text's start, which a second reference would not follow.
    if (grows && (before.empty() || *own == &owner)) {
      const Size references = owner.word.references();
      if (tryGrowText(owner.word, before, after)) {
        owner.word.references() = references;
        return true;
      }
    }
    const Size size = sizeOf(parts);
    // The other end keeps its room, or growing at both in turn would copy each time.
    const auto [front, back] = grows ? roomAround(owner.word) : std::pair<Size, Size>();
    copyText(parts, allocateText(word, size, grows && !before.empty() ? size : front,
                                 grows && !after.empty() ? size : back));
  }
  abi::rc_drop(&owner);
  owner = {word, 1};
  return true;
}

std::optional<List> pickWords(const Value& list, const Value& positions) {
  Block* block = Block::make(0, positions.count + 1);
  const Word* words = list.begin();
  const Size size = list.count;
  Word* end = block->end;
  bool areSmall = true;
  for (const Word& position : positions) {
    const long number = position.smallNumber();
    areSmall &= number >= 0;
    if (const Size index = number - 1; index < size)
      *end++ = retained(words[index]);
  }
  block->end = end;
  if (areSmall && end - block->begin > 1)
    return block->whole();
  // This frees the block.
  const List guard = block->share(block->begin, 2);
  return !areSmall ? std::nullopt
                   : std::optional(end > block->begin ? List(*block->begin) : List());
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
