// Runs a sed script. sed_editor.cpp has the cycle, and sed_edits.cpp what changes the text.
#pragma once

#include "runtime/tools/search/sed_output.h"
#include "runtime/tools/search/sed_skipper.h"

namespace rc::tools::sed {

class Editor {
public:
  Editor(Invocation& call, const Script& script, Sources& sources, bool quiet);

  Outcome run();

private:
  enum class Next : std::uint8_t { Command, Cycle, Restart, Quit };

  bool startCycle();
  Next cycle();
  bool matches(const Address& address);
  bool selects(std::size_t index);
  Next execute(const Command& command, std::size_t& index);
  Next readNext(bool appends);
  bool atLastLine();
  void writeAppended();
  void printUnlessQuiet() {
    if (!quiet_)
      outputs_.print(pattern_);
  }

  Next substitute(const Command& command);
  regex::Span nextMatch(const regex::Regex& regex, regex::Span last, regex::Subject& subject);
  bool appendReplacement(const Substitution& substitution, const regex::Subject& subject,
                         regex::Span match);
  void reportOverflow(std::size_t characters);
  void join(Space& space, std::string_view more, char command);
  void printFirstLine();
  bool leaveToRealProgram();

  Invocation& call_;
  const Script& script_;
  Lines lines_;
  Outputs outputs_;
  Skipper skipper_;
  Space pattern_;
  Space hold_;
  std::string scratch_;
  std::vector<Range> ranges_;
  /// The `a` and `r` commands whose text is still to be written.
  std::vector<const Command*> appended_;
  int code_ = 0;
  bool quiet_;
  bool gnu_;
  bool hasLimits_;
  bool substituted_ = false;
  /// Whether the last range that was tested had begun on an earlier line.
  bool wasInRange_ = false;
  bool abandoned_ = false;
};

} // namespace rc::tools::sed
