# Sum two columns.
{ bytes += $7; seconds += $8 }
END { printf "%.0f %.3f\n", bytes, seconds / NR }
