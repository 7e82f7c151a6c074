// The programs that `rcc run` keeps. They are found before LLVM is loaded, so this uses none of it.
//
// An entry is an executable with its `Recipe`, its warnings and a checksum appended. The format is
// internal: an entry that cannot be read is compiled again.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rc::driver::cache {

using Words = std::span<const char* const>;

/// All that decides what a program is, but for the contents of its files.
struct Recipe {
  /// Nothing unless the last word names a regular file. `resources` is rcc's own folder.
  static std::optional<Recipe> of(const std::string& resources, Words optionsAndScript);

  /// The name of its entry, in a form that llvm::pruneCache knows.
  std::string fileName() const;

  std::string text;
};

/// The contents of the files. Nothing if one is not a regular file that can be read.
std::optional<std::string> snapshotOf(const std::vector<std::string>& files);

/// The user's folder of entries, if there is one that nobody else can write to.
std::optional<std::string> folder();
/// Where it is to be made. Empty if the environment does not say.
std::string folderName();

std::string makeEntry(std::string executable, const Recipe& recipe,
                      const std::vector<std::string>& files, const std::string& snapshot,
                      const std::string& warnings);

/// Replaces this process with the program that `rcc run WORDS` would compile, if that is kept.
/// `words` ends in a null.
void runIfKept(const std::string& resources, Words words);

} // namespace rc::driver::cache
