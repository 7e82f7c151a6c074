// Every option of rcc, and the commands that take it.
include "llvm/Option/OptParser.td"

def ForCompile : OptionVisibility;
def ForCheck : OptionVisibility;
def ForFormat : OptionVisibility;

def NeedsValue : OptionFlag;

class Short<string name> : JoinedOrSeparate<["-"], name>, Flags<[NeedsValue]>;
class Long<string name> : Flag<["--"], name>;

// Takes --name=VALUE and --name VALUE.
multiclass Valued<string name> {
  def NAME : Separate<["--"], name>, Flags<[NeedsValue]>;
  def _joined : Joined<["--"], name # "=">, Alias<!cast<Option>(NAME)>;
}

let Visibility = [ForCompile, ForCheck, ForFormat] in
def help : Long<"help">;

let Visibility = [ForCompile, ForCheck] in {
  def warning : Joined<["-"], "W">;
  def quiet : Flag<["-"], "w">;
}

// Compiling, rcc run and rcc deps
let Visibility = [ForCompile] in {
  def h : Flag<["-"], "h">, Alias<help>;
  def version : Long<"version">;
  def list_passes : Long<"list-passes">;
  def print_include_dir : Long<"print-include-dir">;
  def print_runtime : Long<"print-runtime">;

  def output : Short<"o">;
  defm emit : Valued<"emit">;
  defm entry : Valued<"entry">;
  defm target : Valued<"target">;
  def debug : Flag<["-"], "g">;
  def depend : Flag<["-"], "MD">;
  def depfile : Short<"MF">;

  defm embed : Valued<"embed">;
  defm embed_dir : Valued<"embed-dir">;
  defm exclude : Valued<"exclude">;
  defm system : Valued<"system">;
  defm tools : Valued<"tools">;
  def no_elide_forks : Long<"no-elide-forks">;

  def attachable : Long<"attachable">;
  def backtrace : Long<"backtrace">;
  def profile : Long<"profile">;
  def profile_to : Joined<["--"], "profile=">, Flags<[NeedsValue]>;
  def profile_stacks : Joined<["--"], "profile-stacks=">, Flags<[NeedsValue]>;
  foreach letters = ["e", "x", "ex", "xe"] in
  def flag_#letters : Flag<["-"], letters>;

  def O0 : Flag<["-"], "O0">;
  def O2 : Flag<["-"], "O2">;
  defm backend : Valued<"backend">;
  defm no_pass : Valued<"no-pass">;
  defm print_after : Valued<"print-after">;
}

let Visibility = [ForCheck] in {
  def fix : Long<"fix">;
  def format : Joined<["--"], "format=">;
}

// The value is any further letters, as in -dl.
let Visibility = [ForFormat] in {
  def write : Joined<["-"], "w">;
  def diff : Joined<["-"], "d">;
  def list_files : Joined<["-"], "l">;
}
