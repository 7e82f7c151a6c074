# language: append, reverse, deduplicate, concatenate and index lists, kept as strings
# shellcheck disable=SC2086 # Splitting is how a string becomes a list.
d='0 1 2 3 4 5 6 7 8 9'
all=
for a in 1 2 3; do for b in $d; do for c in $d; do for e in $d; do
	all="$all $a$b$c$e"
done; done; done; done
reversed=
for w in $all; do
	reversed="$w $reversed"
done
seen=' '
for w in $all $reversed; do
	case $w in *[05])
		case $seen in *" $w "*) ;; *) seen="$seen$w " ;; esac
	esac
done
objects=
set -- $reversed
for w in $all; do
	objects="$objects obj/$w-$1.o"
	shift
done
set -- $objects
for i in $all; do
	eval "picked=\${$i}"
done
total=$# object=${1500}
set -- $seen
echo "$total ${reversed%% *} $# $object"
