# Total by a key of two parts.
{ total[$4, $6] += $7; hits[$4, $6]++ }
END { printf "%.1f\n", total["GET", 200] / hits["GET", 200] }
