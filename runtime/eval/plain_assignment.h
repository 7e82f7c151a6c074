// rc has no tables, so scripts make them of `eval key_$k'=$value'`. There are as many such lines as
// keys, and each is quicker to read again than its tree is to find. This reads only those that can
// mean nothing else, and leaves all others to the parser.
//
//   line: NAME '=' item | NAME '=' '(' item* ')'
//   item: '$' NAME | a word that needs no quotes and has no wildcard
#pragma once

#include "runtime/process/shell.h"

namespace rc {

class PlainAssignment {
public:
  /// False if `line` is anything else. It must outlive this.
  bool parse(std::string_view line);
  void run(Shell& shell) const;

private:
  static constexpr Size mostItems = 8;

  bool takeItem(std::string_view& rest);

  std::string_view name_;
  std::string_view items_[mostItems];
  Size count_ = 0;
};

} // namespace rc
