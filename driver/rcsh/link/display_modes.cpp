#include "driver/rcsh/link/display_modes.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace rc {
namespace {

constexpr char escape = '\033';
constexpr char cancel = '\030';
constexpr std::string_view stringEnd = "\033\\";
constexpr std::size_t longestSequence = 256;
constexpr std::size_t largestPicture = 256 << 10;

// The private modes, by the numbers of xterm's manual.
constexpr int otherScreens[] = {47, 1047, 1049};
constexpr int normallyOn[] = {7, 25};
constexpr int normallyOff[] = {1, 5, 9, 1000, 1002, 1003, 1004, 1005, 1006, 1015, 2004, 2026};

bool isAmong(const auto& modes, int mode) { return std::ranges::count(modes, mode) > 0; }

std::string privateMode(int mode, bool on) {
  return "\033[?" + std::to_string(mode) + (on ? 'h' : 'l');
}

/// Titles and the like, which end with BEL or with a further escape sequence.
bool isString(std::string_view sequence) {
  return sequence.size() > 1 && std::string_view("]PX^_").find(sequence[1]) != sequence.npos;
}

} // namespace

void DisplayModes::follow(std::string_view output) {
  while (!output.empty()) {
    const std::size_t plain = sequence_.empty() ? std::min(output.find(escape), output.size()) : 0;
    const std::string_view piece = output.substr(0, std::max<std::size_t>(plain, 1));
    output.remove_prefix(piece.size());
    hasPicture_ &= picture_.size() < largestPicture;
    if (hasPicture_)
      picture_ += piece;
    if (plain > 0)
      continue;

    const char byte = piece[0];
    if (byte == escape)
      sequence_ = escape;
    else if (byte == cancel)
      sequence_.clear();
    else if (endsSequence(byte))
      obey(std::exchange(sequence_, {}) + byte);
    else if (sequence_.size() < longestSequence)
      sequence_ += byte;
    isInDeviceString_ |= sequence_ == "\033P";
  }
}

bool DisplayModes::endsSequence(char byte) const {
  if (isString(sequence_))
    return byte == '\a';
  if (sequence_.size() == 1 && (byte == '[' || isString(sequence_ + byte)))
    return false;
  return byte >= (sequence_.starts_with("\033[") ? '@' : '0') && byte <= '~';
}

void DisplayModes::obey(const std::string& sequence) {
  if (sequence[1] == '[')
    obeyControl(sequence);
  else if (sequence[1] == '=' || sequence[1] == '>')
    set("\033>", sequence[1] == '=', sequence);
  else if (sequence[1] == '(')
    set("\033(B", sequence != "\033(B", sequence);
  else if (sequence == stringEnd)
    isInDeviceString_ = false;
  else if (sequence[1] == 'c')
    *this = {};
}

void DisplayModes::obeyControl(const std::string& sequence) {
  const char function = sequence.back();
  const std::string_view parameters = std::string_view(sequence).substr(2, sequence.size() - 3);
  const bool isNumeric = parameters.find_first_not_of("0123456789;:") == parameters.npos;
  const bool isZero = parameters.find_first_not_of("0;") == parameters.npos;
  const bool setsMode = function == 'h' || function == 'l';

  if (setsMode && parameters.starts_with('?')) {
    const char* end = parameters.data() + parameters.size();
    for (const char* next = parameters.data(); next != end;) {
      int mode = 0;
      next = std::from_chars(next + 1, end, mode).ptr;
      setPrivate(mode, function == 'h');
    }
  } else if (setsMode && parameters == "4") {
    set("\033[4l", function == 'h', sequence);
  } else if (function == 'm' && isNumeric) {
    // Colours add up, and the latest matter most.
    std::string earlier = std::move(settings_["\033[m"]);
    if (earlier.size() > longestSequence)
      earlier.erase(0, earlier.find(escape, longestSequence / 2));
    set("\033[m", !isZero, earlier + sequence);
  } else if (function == 'r' && isNumeric) {
    // Setting the rows that scroll moves the cursor.
    set("\0337\033[r\0338", !isZero, "\0337" + sequence + "\0338");
  } else if (function == 'q' && parameters.ends_with(' ')) {
    set("\033[0 q", parameters != "0 " && parameters != " ", sequence);
  } else if (function == 'm' && parameters.starts_with(">4")) {
    // This and the next make keys with Ctrl send escape sequences.
    set("\033[>4m", parameters == ">4;1" || parameters == ">4;2", sequence);
  } else if (function == 'u' && (parameters.starts_with('>') || parameters.starts_with('<'))) {
    set("\033[<u", parameters[0] == '>', sequence);
  }
}

void DisplayModes::setPrivate(int mode, bool on) {
  if (isAmong(otherScreens, mode) && on != isFullScreen()) {
    enterScreen_ = on ? privateMode(mode, true) : "";
    leaveScreen_ = on ? privateMode(mode, false) : "";
    picture_.clear();
    hasPicture_ = on;
  } else if (const bool normal = isAmong(normallyOn, mode); normal || isAmong(normallyOff, mode)) {
    set(privateMode(mode, normal), on != normal, privateMode(mode, on));
  }
}

void DisplayModes::set(const std::string& off, bool isOn, const std::string& on) {
  if (isOn)
    settings_[off] = on;
  else
    settings_.erase(off);
}

std::string DisplayModes::undo() const {
  std::string bytes(!sequence_.empty(), cancel);
  if (isInDeviceString_)
    bytes += stringEnd;
  for (const auto& [off, on] : settings_)
    bytes += off;
  return bytes + leaveScreen_;
}

std::string DisplayModes::redoSettings() const {
  std::string bytes = enterScreen_;
  for (const auto& [off, on] : settings_)
    bytes += on;
  return bytes;
}

std::string DisplayModes::redo() const { return redoSettings() + sequence_; }

std::string DisplayModes::repaint() const {
  return hasPicture_ ? redoSettings() + "\033[m" + picture_ : redo();
}

std::string_view DisplayModes::undoAny() {
  // Mode 1049 would move the cursor even if the other screen were not in use.
  return "\033[?1047l\033[?1l\033[?1000l\033[?1002l\033[?1003l\033[?1004l\033[?1006l\033[?7h"
         "\033[?25h\033>\033(B\033[m\0337\033[r\0338";
}

} // namespace rc
