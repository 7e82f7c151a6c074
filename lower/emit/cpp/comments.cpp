#include "lower/emit/cpp/comments.h"

#include "frontend/walk.h"
#include "lower/emit/cpp/text.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::cpp {

Comments::Comments(const Script& script) : source_(script.source.text()) {
  source_.split(lines_, '\n');
  for (Range range : script.comments)
    if (llvm::StringRef text = script.source.text(range);
        range.begin > 0 || !text.starts_with("#!"))
      comments_.push_back({lineOf(range.begin), text.drop_front()});
  for (const Line& line : script.lines)
    ast::forEachNode(*line.commands, [&](const ast::Node& node) {
      if (const auto* function = node.as<ast::Function>(); function && function->body)
        functionEnds_.try_emplace(node.line, lineOf(function->body->range.end - 1));
      else if (const auto* block = node.as<ast::Block>(); block && block->braced)
        markTail(*block, {node.range.begin, node.range.begin}, node.range.end);
      else if (const auto* choice = node.as<ast::Switch>())
        markTails(*choice);
      else if (const auto* redirect = node.as<ast::Redirect>())
        countRedirections(*redirect);
    });
}

void Comments::markTail(const ast::Block& body, Range opener, std::uint32_t end,
                        std::size_t depth) {
  const Range last = body.commands.empty() ? opener : body.commands.back()->range;
  auto isBefore = [&](std::uint32_t offset) {
    return [=, this](const Comment& each) { return each.text.data() <= source_.data() + offset; };
  };
  for (auto each = llvm::partition_point(comments_, isBefore(last.end));
       each != comments_.end() && isBefore(end - 1)(*each) && depthOf(each->line) >= depth;
       ++each) {
    each->opener = lineOf(opener.begin);
    each->lastCommand = lineOf(last.begin);
  }
}

/// A comment that lines up with the next `case` is about that one.
void Comments::markTails(const ast::Switch& node) {
  for (const auto& [arm, next] : llvm::zip(node.cases, llvm::drop_begin(node.cases))) {
    const std::uint32_t end = next.patterns->range.begin;
    markTail(*arm.body, arm.patterns->range, end, depthOf(lineOf(end)) + 1);
  }
  markTail(*node.cases.back().body, node.cases.back().patterns->range, node.range.end);
}

void Comments::countRedirections(const ast::Redirect& node) {
  for (const ast::Redirection& each : node.redirections)
    if (each.target() && each.line > node.line)
      ++earlyRedirections_[each.line];
}

unsigned Comments::lineOf(std::uint32_t offset) const {
  return llvm::partition_point(
             lines_, [&](llvm::StringRef line) { return line.data() <= source_.data() + offset; }) -
         lines_.begin();
}

bool Comments::followsBlankLine(unsigned line) const {
  return line >= 2 && line <= lines_.size() + 1 && lines_[line - 2].trim().empty();
}

std::string Comments::takeThrough(unsigned line) {
  std::string text;
  for (; next_ < comments_.size() && comments_[next_].line <= line; ++next_) {
    if (followsBlankLine(comments_[next_].line))
      text += '\n';
    reached_ = comments_[next_].line;
    text += comment(comments_[next_].text);
  }
  return text;
}

std::string Comments::takeHeading() {
  unsigned end = 0;
  while (end < lines_.size() && lines_[end].starts_with('#'))
    ++end;
  return followsBlankLine(end + 2) ? takeThrough(end) : "";
}

std::string Comments::takeBefore(unsigned line) {
  // In `{...} >file` the file comes first, and must leave the block its comments.
  if (earlyRedirections_.lookup(line) > 0) {
    --earlyRedirections_[line];
    return "";
  }
  std::string text = takeThrough(line);
  if (line > reached_ && followsBlankLine(line))
    text += '\n';
  reached_ = std::max(reached_, line);
  return text;
}

std::string Comments::takeTail(unsigned line) {
  std::string text;
  while (next_ < comments_.size() && comments_[next_].opener == line &&
         comments_[next_].lastCommand <= reached_)
    text += takeThrough(comments_[next_].line);
  return text;
}

std::string Comments::takeToEndOfFunction(unsigned line) {
  return takeThrough(functionEnds_.lookup(line));
}

} // namespace rc::cpp
