# language: append, reverse, deduplicate, concatenate and index arrays
# shellcheck disable=SC2034 # Picking is the work.
typeset -a all
for w in {1..3}{0..9}{0..9}{0..9}; do
	all+=("$w")
done
typeset -a reversed
for ((i = ${#all[@]} - 1; i >= 0; i--)); do
	reversed+=("${all[i]}")
done
typeset -A seen
for w in "${all[@]}" "${reversed[@]}"; do
	[[ $w == *[05] ]] && seen[$w]=1
done
typeset -a objects
for i in "${!all[@]}"; do
	objects+=("obj/${all[i]}-${reversed[i]}.o")
done
for i in "${all[@]}"; do
	picked=${objects[i - 1]}
done
echo "${#all[@]} ${reversed[0]} ${#seen[@]} ${objects[1499]}"
