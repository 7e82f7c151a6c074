#include "runtime/tools/filters/paragraph.h"

#include "runtime/text/text.h"

#include <algorithm>
#include <climits>

namespace rc::tools {
namespace {

/// The most that is planned at once.
constexpr int mostWords = 998;
constexpr std::size_t mostBytes = 5000;

constexpr long square(long n) { return n * n; }
constexpr long shortfall(long columns) { return square(10 * columns); }
constexpr long raggedness(long columns) { return shortfall(columns) / 2; }

/// The real program looks these up in C strings, and so finds a NUL in each.
template <std::size_t size> bool isOneOf(const char (&set)[size], char c) {
  return std::find(set, set + size, c) != set + size;
}

/// Appends blanks to go from `column` to `target`.
void appendGap(std::string& line, int column, int target, bool usesTabs) {
  constexpr int tab = 8;
  if (const int lastStop = target / tab * tab; usesTabs && column + 1 < lastStop) {
    line.append(target / tab - column / tab, '\t');
    column = lastStop;
  }
  for (; column < target; ++column)
    line += ' ';
}

} // namespace

Paragraph::Word Paragraph::spell(std::string_view text) {
  int length = 0;
  while (!text.empty()) {
    if (text_.size() == mostBytes) {
      makeRoom(length);
      length = std::min(length, static_cast<int>(text_.size()));
    }
    const std::string_view piece = text.substr(0, mostBytes - text_.size());
    text_ += piece;
    length += static_cast<int>(piece.size());
    text.remove_prefix(piece.size());
  }
  Word word{.start = static_cast<int>(text_.size()) - length, .length = length};
  text = std::string_view(text_).substr(word.start);
  word.opensBracket = isOneOf("(['`\"", text.front());
  word.endsInPunctuation =
      text.back() > ' ' && text.back() < '\x7f' && !isAlphanumeric(text.back());
  while (text.size() > 1 && isOneOf(")]'\"", text.back()))
    text.remove_suffix(1);
  word.endsInPeriod = isOneOf(".?!", text.back());
  return word;
}

void Paragraph::add(const Word& word) {
  if (size() == mostWords)
    makeRoom(word.length);
  words_.emplace_back(word).start = static_cast<int>(text_.size()) - word.length;
}

void Paragraph::finish() {
  if (words_.empty())
    return;
  words_.back().endsInPeriod = words_.back().endsSentence = true;
  plan();
  writeUpTo(size());
  words_.clear();
  text_.clear();
  lastLineLength_ = 0;
}

void Paragraph::plan() {
  const int end = size();
  plans_.resize(end + 1);
  plans_[end] = {};
  for (int first = end - 1; first >= 0; --first) {
    Plan best{.cost = LONG_MAX};
    int length = indent + words_[first].length;
    for (int next = first + 1;; ++next) {
      long cost = costOfLine(length, next) + plans_[next].cost;
      if (first == 0 && lastLineLength_ > 0)
        cost += raggedness(length - lastLineLength_);
      if (cost < best.cost)
        best = {cost, next, length};
      if (next == end)
        break;
      length += words_[next - 1].gap + words_[next].length;
      if (length > longest_)
        break;
    }
    best.cost += costOfBreakBefore(first);
    plans_[first] = best;
  }
}

long Paragraph::costOfBreakBefore(int index) const {
  long cost = square(70);
  if (index > 0) {
    const Word& before = words_[index - 1];
    if (before.endsInPeriod)
      cost += before.endsSentence ? -square(50) : square(600);
    else if (before.endsInPunctuation)
      cost -= square(40);
    else if (index > 1 && words_[index - 2].endsSentence)
      cost += square(200) / (before.length + 2); // A sentence's first word, left behind.
  }
  if (words_[index].opensBracket)
    cost -= square(40);
  else if (words_[index].endsSentence)
    cost += square(150) / (words_[index].length + 2); // Its last word, alone on the next line.
  return cost;
}

long Paragraph::costOfLine(int length, int nextLine) const {
  if (nextLine == size())
    return 0;
  const Plan& next = plans_[nextLine];
  return shortfall(goal_ - length) +
         (next.nextLine == size() ? 0 : raggedness(length - next.lineLength));
}

void Paragraph::makeRoom(int partialLength) {
  if (words_.empty()) {
    call_.write(text_);
    text_.clear();
    return;
  }
  plan();
  // Split before the cheapest line, with a slight liking for later ones.
  int split = size();
  long cheapest = LONG_MAX;
  for (int line = plans_[0].nextLine; line != size(); line = plans_[line].nextLine) {
    if (const long cost = plans_[line].cost - plans_[plans_[line].nextLine].cost; cost < cheapest) {
      split = line;
      cheapest = cost;
    }
    cheapest += square(3);
  }
  writeUpTo(split);
  const int written =
      split < size() ? words_[split].start : static_cast<int>(text_.size()) - partialLength;
  text_.erase(0, written);
  words_.erase(words_.begin(), words_.begin() + split);
  for (Word& word : words_)
    word.start -= written;
}

void Paragraph::writeUpTo(int end) {
  for (int first = 0; first != end; first = plans_[first].nextLine) {
    line_.clear();
    int column = 0;
    int gap = indent;
    for (int index = first; index < plans_[first].nextLine; ++index) {
      const Word& word = words_[index];
      appendGap(line_, column, column + gap, usesTabs);
      line_.append(text_.data() + word.start, word.length);
      column += gap + word.length;
      gap = word.gap;
    }
    lastLineLength_ = column;
    call_.write(line_ += '\n');
  }
}

} // namespace rc::tools
