// One script, and the functions and variables that it names.
#pragma once

#include "driver/analysis/nodes.h"

#include <memory>
#include <unordered_map>

namespace rc::driver {

/// A function and a variable may share a name.
enum class Space : std::uint8_t { Function, Variable };

/// A place where the name of a function or a variable is written out.
struct Mention {
  enum class Role : std::uint8_t {
    Use,
    Definition,
    /// `name=value command` and `for(name)`, which last as long as `node`.
    Temporary,
    /// `fn name`
    Removal,
  };
  Role role;
  const ast::Literal* name;
  /// The call, `$`, `fn`, assignment or loop.
  const ast::Node* node;
  /// What a variable is set to, or the words of its loop.
  const ast::Word* value;
  /// Null at the top level.
  const ast::Function* within;

  bool defines() const { return role == Role::Definition || role == Role::Temporary; }
};

/// The mentions of one name, outer commands first.
struct Mentions {
  std::vector<Mention> uses;
  std::vector<Mention> definitions;
  std::vector<Mention> removals;
};

class Unit {
public:
  using Table = std::unordered_map<std::string_view, Mentions>;

  /// Unlike `nodes`, the names include those in lines with syntax errors.
  explicit Unit(std::shared_ptr<const Script> script);

  const Script& script() const { return *script_; }
  const Nodes& nodes() const { return nodes_; }
  const Table& names(Space space) const { return names_[static_cast<int>(space)]; }
  const Mentions& mentions(Space space, std::string_view name) const;

  /// The words that name a file for `.` or for a child rc.
  WordSpan sources() const { return sources_; }
  /// Through `eval`, `$name=value` or `fn $name`, it can define what its text does not name.
  bool computesNames() const { return computesNames_; }

private:
  void scan(const ast::Node& node, const ast::Function* within);
  void note(Space space, const ast::Word& word, Mention mention);

  std::shared_ptr<const Script> script_;
  Nodes nodes_;
  Table names_[2];
  std::vector<const ast::Word*> sources_;
  bool computesNames_ = false;
};

} // namespace rc::driver
