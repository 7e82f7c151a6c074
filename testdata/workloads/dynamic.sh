# dynamic: a table kept with eval and computed variable names
# shellcheck disable=SC2154 # eval assigns them.
d='0 1 2 3 4 5 6 7 8 9'
for round in $d; do for pass in $d; do for a in $d; do for b in $d; do for c in 0 1 2; do
	key=slot_$a$b$c
	eval "$key='$round $pass $a'"
	eval "value=\$$key"
	eval "last=\$$key"
done; done; done; done; done
echo "$last $value $slot_420"
