# Format a table.
{ printf "%-16s %6d %8.2f %s\n", $1, $7, $7 / 1024, $4 }
