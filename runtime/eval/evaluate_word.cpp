#include "frontend/characters.h"
#include "runtime/eval/evaluator_impl.h"
#include "runtime/process/borrowed_rc.h"
#include "runtime/process/glob.h"
#include "runtime/value/wildcard.h"
#include "runtime/value/words.h"

#include <algorithm>

namespace rc {

using Form = ast::Variable::Form;

/// The values of some words, evaluated from right to left.
class Evaluator::Operands {
public:
  Operands(Evaluator& evaluator, Words words, Wildcards wildcards) {
    List* lists = fewLists_;
    const Value** parts = fewParts_;
    if (words.size() > few) {
      manyLists_.resize(words.size());
      manyParts_.resize(words.size());
      lists = manyLists_.data();
      parts = manyParts_.data();
    }
    for (Size i = words.size(); i-- > 0;) {
      const Value* inPlace = evaluator.view(*words[i]);
      parts[i] = inPlace ? inPlace : &(lists[i] = evaluator.value(*words[i], wildcards));
    }
    parts_ = {parts, words.size()};
  }

  operator Parts() const { return parts_; }

private:
  static constexpr Size few = 6;
  List fewLists_[few];
  const Value* fewParts_[few];
  std::vector<List> manyLists_;
  std::vector<const Value*> manyParts_;
  Parts parts_;
};

/// The slot's own list, if the word is a variable that evaluating other words cannot change.
const Value* Evaluator::view(const ast::Word& word) {
  const auto* node = word.as<ast::Variable>();
  if (!node || node->form != Form::Value || node->subscripts)
    return nullptr;
  const auto* name = node->name->as<ast::Literal>();
  if (!name || argumentIndex(name->text) || &symbol(*name) == shell_.status)
    return nullptr;
  return &read(shell_, symbol(*name));
}

List Evaluator::value(const ast::Word& word, Wildcards wildcards) {
  switch (word.kind) {
  case ast::Kind::Literal: {
    std::string_view text = word.as<ast::Literal>()->text;
    return word.wild && wildcards == Wildcards::Marked ? List(markWildcards(text)) : List(text);
  }
  case ast::Kind::Variable:
    return value(*word.as<ast::Variable>());
  case ast::Kind::List:
    return value(word.as<ast::List>()->items, wildcards);
  case ast::Kind::Concat:
    return concatOrFail(shell_, Operands(*this, word.as<ast::Concat>()->parts, wildcards));
  case ast::Kind::Capture: {
    const auto& node = *word.as<ast::Capture>();
    List separators = node.separators ? expand(*node.separators) : shell_.ifs.value;
    return capture(shell_, [&] { run(node.body); }, separators);
  }
  default: {
    const auto& node = *word.as<ast::Process>();
    return substituteProcess(shell_, [&] { run(node.body); }, node.readable, node.writable);
  }
  }
}

List Evaluator::value(Words words, Wildcards wildcards) {
  if (words.size() <= 1)
    return words.empty() ? List() : value(*words.front(), wildcards);
  return flatten(Operands(*this, words, wildcards));
}

List Evaluator::value(const ast::Variable& node) {
  const auto* literal = node.name->as<ast::Literal>();
  List name = literal ? List() : value(*node.name);
  List subscripts = node.subscripts ? value(*node.subscripts) : List();

  List list;
  NameUse use = node.readsArguments() ? NameUse::ReadArgument : NameUse::Read;
  if (!literal)
    list = lookUp(shell_, name, use);
  else if (std::optional index = argumentIndex(literal->text);
           index && use == NameUse::ReadArgument)
    abi::rc_element(&list, &shell_.star.value, static_cast<long>(*index));
  else
    list = read(shell_, symbol(*literal));

  if (node.form == Form::Count)
    return numberWord(static_cast<long>(list.count));
  if (node.form == Form::Value)
    return node.subscripts ? subscript(list, subscripts) : std::move(list);
  List joined;
  abi::rc_join(&joined, &list);
  return joined;
}

List Evaluator::expand(const ast::Word& word) {
  return word.wild ? expandGlobs(shell_, value(word, Wildcards::Marked)) : value(word);
}

List Evaluator::expand(Words words) {
  bool wild = std::any_of(words.begin(), words.end(), [](const ast::Word* w) { return w->wild; });
  List list = value(words, Wildcards::Marked);
  return wild ? expandGlobs(shell_, list) : std::move(list);
}

List Evaluator::subject(const ast::Word& word) {
  List list = value(word);
  return list.count > 1 ? List(joinText(list)) : std::move(list);
}

void Evaluator::assignConcat(Symbol& variable, const ast::Concat& node) {
  rc::assignConcat(shell_, variable, Operands(*this, node.parts, Wildcards::Plain));
}

void Evaluator::bind(const ast::Literal& name) {
  Symbol& symbol = shell_.passingName(name.text);
  tree_->held.push_back(&symbol);
  ++symbol.holders;
  name.binding = &symbol;
}

Symbol& Evaluator::variable(const ast::Word& name, NameUse use) {
  if (const auto* literal = name.as<ast::Literal>())
    return symbol(*literal);
  return shell_.passingName(singleName(shell_, value(name), use));
}

} // namespace rc
