// The words of awk.
#pragma once

#include <cstdint>

namespace rc::awk {

// clang-format off
enum class Token : std::uint8_t {
  EndOfText, Newline, Number, String, Name,
  /// A name with `(` straight after it.
  FunctionName,

  LeftBrace, RightBrace, LeftParen, RightParen, LeftBracket, RightBracket, Semicolon, Comma,
  Question, Colon, Dollar, Not, And, Or, Pipe, Append, Increment, Decrement, Tilde, NotTilde,
  Less, LessEqual, Equal, NotEqual, GreaterEqual, Greater,
  Plus, Minus, Star, Slash, Percent, Caret,
  // In the order of the row above.
  PlusAssign, MinusAssign, StarAssign, SlashAssign, PercentAssign, CaretAssign, Assign,

  Begin, End, Function, If, Else, While, For, Do, Break, Continue, Next, NextFile, Exit, Return,
  Delete, In, Getline, Print, Printf,

  // The built-in functions.
  Atan2, Close, Cos, Exp, Fflush, Gsub, Index, Int, Length, Log, Match, Rand, Sin, Split, Sprintf,
  Sqrt, Srand, Sub, Substr, System, Tolower, Toupper, Utf,
};
// clang-format on

inline bool isComparison(Token token) { return token >= Token::Less && token <= Token::Greater; }
inline bool isAssignment(Token token) {
  return token >= Token::PlusAssign && token <= Token::Assign;
}
inline bool isBuiltin(Token token) { return token >= Token::Atan2; }

/// `+` for `+=`.
inline Token operatorOf(Token assignment) {
  constexpr int distance = static_cast<int>(Token::PlusAssign) - static_cast<int>(Token::Plus);
  return static_cast<Token>(static_cast<int>(assignment) - distance);
}

} // namespace rc::awk
