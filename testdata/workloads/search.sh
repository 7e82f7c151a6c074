# language: nine queens, by a search that backtracks
count=0
# The arguments are the row, the columns so far, and masks of the columns and diagonals in use.
solve() {
	if [ "$1" -eq 9 ]; then
		count=$((count + 1)) last=${2# }
		first=${first:-$last}
		return
	fi
	for c in 1 2 3 4 5 6 7 8 9; do
		if [ $((($3 | $4 | $5) >> c & 1)) -eq 0 ]; then
			solve $(($1 + 1)) "$2 $c" $(($3 | 1 << c)) $((($4 | 1 << c) << 1)) $((($5 | 1 << c) >> 1))
		fi
	done
}
solve 0 '' 0 0 0
printf '%s\n' "$count" "$first" "$last"
