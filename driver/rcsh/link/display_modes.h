// What a program's escape sequences have done to a terminal, beyond drawing on it: the other
// screen, a hidden cursor, colours, mouse reports and the like.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace rc {

class DisplayModes {
public:
  /// The output may be cut anywhere.
  void follow(std::string_view output);

  bool isFullScreen() const { return !leaveScreen_.empty(); }
  /// Takes the terminal from these modes to its normal ones.
  std::string undo() const;
  /// The reverse.
  std::string redo() const;
  /// The same, and draws the other screen again if that is in use.
  std::string repaint() const;

  /// For a program whose output nobody has followed.
  static std::string_view undoAny();

private:
  bool endsSequence(char byte) const;
  void obey(const std::string& sequence);
  void obeyControl(const std::string& sequence);
  void setPrivate(int mode, bool on);
  /// A setting is known by the sequence that turns it off.
  void set(const std::string& off, bool isOn, const std::string& on);
  std::string redoSettings() const;

  std::map<std::string, std::string> settings_;
  std::string enterScreen_;
  std::string leaveScreen_;
  /// All that has been written to the other screen, up to a bound.
  std::string picture_;
  bool hasPicture_ = false;
  /// An escape sequence that has yet to end.
  std::string sequence_;
  /// tmux shows nothing from ESC P until that string's own end, whatever lies between.
  bool isInDeviceString_ = false;
};

} // namespace rc
