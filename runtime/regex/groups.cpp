#include "runtime/regex/groups.h"

#include <utility>

namespace rc::regex {
namespace {

using Op = Instruction::Op;

/// The most pairs of an instruction and an offset that backtracking keeps a bit for.
constexpr std::size_t mostVisits = 512 * 1024;
constexpr std::size_t stepsBetweenPolls = 1024;

} // namespace

void Divider::divide(const Subject& subject, std::span<Span> spans, const Poll& poll) {
  slots_.assign(2 * spans.size(), nowhere);
  tasks_.clear();
  if ((spans[0].size() + 1) * program_.size() <= mostVisits)
    backtrack(subject, spans[0]);
  else
    simulate(subject, spans[0], poll);
  for (std::size_t group = 1; group < spans.size(); ++group)
    spans[group] = {slots_[2 * group], slots_[2 * group + 1]};
}

std::optional<Divider::Task> Divider::nextTask() {
  while (!tasks_.empty()) {
    const Task task = tasks_.back();
    tasks_.pop_back();
    if (!task.restores)
      return task;
    slots_[task.index] = task.at;
  }
  return std::nullopt;
}

void Divider::save(std::uint32_t slot, std::size_t at) {
  if (slot < slots_.size())
    tasks_.push_back({slot, true, std::exchange(slots_[slot], at)});
}

// No fork is tried twice at one offset, so this takes linear time too.
void Divider::backtrack(const Subject& subject, Span match) {
  visited_.assign((match.size() + 1) * program_.size() / 64 + 1, 0);
  const auto isFirstVisit = [&](std::uint32_t index, std::size_t at) {
    const std::size_t place = (at - match.begin) * program_.size() + index;
    const std::uint64_t bit = std::uint64_t{1} << place % 64;
    return (std::exchange(visited_[place / 64], visited_[place / 64] | bit) & bit) == 0;
  };
  for (std::optional task = Task{program_.start(), false, match.begin}; task; task = nextTask()) {
    auto [index, restores, at] = *task;
    for (bool alive = true; alive; index = program_[index].next) {
      switch (const Instruction& instruction = program_[index]; instruction.op) {
      case Op::Character:
      case Op::Set:
        alive = at < match.end;
        if (alive) {
          const Character next = decode(subject.text.substr(at), program_.encoding());
          alive = program_.takes(instruction, next.code);
          at += next.size;
        }
        break;
      case Op::Anchor:
        alive = program_.holds(instruction, subject.before(at), subject.after(at));
        break;
      case Op::Fork:
        alive = isFirstVisit(index, at);
        if (alive)
          tasks_.push_back({instruction.value, false, at});
        break;
      case Op::Save:
        save(instruction.value, at);
        break;
      case Op::Match:
        if (at == match.end)
          return;
        alive = false;
      }
    }
  }
}

// Pike's machine: all the ways advance together, so memory does not grow with the match.
void Divider::simulate(const Subject& subject, Span match, const Poll& poll) {
  visited_.assign(program_.size(), 0);
  Threads threads;
  Threads advanced;
  addThread(threads, program_.start(), subject, match.begin);
  const std::size_t stride = 1 + slots_.size();
  for (std::size_t at = match.begin, steps = 1;; ++steps) {
    const bool isLast = at == match.end;
    const Character next =
        isLast ? Character{} : decode(subject.text.substr(at), program_.encoding());
    at += next.size;
    for (auto thread = threads.begin(); thread != threads.end(); thread += stride) {
      const Instruction& instruction = program_[*thread];
      if (instruction.op == Op::Match ? !isLast : isLast || !program_.takes(instruction, next.code))
        continue;
      std::copy_n(thread + 1, slots_.size(), slots_.begin());
      if (isLast)
        return;
      addThread(advanced, instruction.next, subject, at);
    }
    if (isLast)
      return;
    threads.swap(advanced);
    advanced.clear();
    if (steps % stepsBetweenPolls == 0)
      poll();
  }
}

/// Adds a thread for each instruction that `first` leads to without reading a character.
void Divider::addThread(Threads& threads, std::uint32_t first, const Subject& subject,
                        std::size_t at) {
  for (std::optional task = Task{first, false, at}; task; task = nextTask()) {
    for (std::uint32_t index = task->index;; index = program_[index].next) {
      const Instruction& instruction = program_[index];
      if (instruction.op == Op::Save) {
        save(instruction.value, at);
      } else if (instruction.op == Op::Anchor) {
        if (!program_.holds(instruction, subject.before(at), subject.after(at)))
          break;
      } else if (std::exchange(visited_[index], at + 1) == at + 1) {
        break;
      } else if (instruction.op == Op::Fork) {
        tasks_.push_back({instruction.value, false, at});
      } else {
        threads.push_back(index);
        threads.insert(threads.end(), slots_.begin(), slots_.end());
        break;
      }
    }
  }
}

} // namespace rc::regex
