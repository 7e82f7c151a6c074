// Breaking a paragraph into lines at the least cost, as GNU's fmt reckons it.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

class Paragraph {
public:
  struct Word {
    /// Where it starts in the paragraph's text.
    int start = 0;
    int length = 0;
    /// The columns after it, if the line goes on.
    int gap = 0;
    bool opensBracket = false;
    bool endsInPunctuation = false;
    bool endsInPeriod = false;
    bool endsSentence = false;
  };

  /// No line is longer than `longest`, unless it is one word.
  Paragraph(Invocation& call, int longest, int goal)
      : call_(call), longest_(longest), goal_(goal) {}

  int indent = 0;
  /// Once the input has had a tab, so may the output.
  bool usesTabs = false;

  /// A word is added in two steps, between which its gap is measured. The first gives the word's
  /// length and punctuation.
  Word spell(std::string_view text);
  void add(const Word& word);

  /// Writes all that is left, and starts the next paragraph.
  void finish();

private:
  /// The cheapest way to set the words from some word on.
  struct Plan {
    long cost = 0;
    int nextLine = 0;
    int lineLength = 0;
  };

  int size() const { return static_cast<int>(words_.size()); }
  void plan();
  long costOfBreakBefore(int index) const;
  long costOfLine(int length, int nextLine) const;
  /// Writes the first lines of a paragraph that has grown too big to plan as a whole.
  void makeRoom(int partialLength);
  void writeUpTo(int end);

  Invocation& call_;
  int longest_;
  int goal_;
  int lastLineLength_ = 0;
  std::string text_;
  std::vector<Word> words_;
  std::vector<Plan> plans_;
  std::string line_;
};

} // namespace rc::tools
