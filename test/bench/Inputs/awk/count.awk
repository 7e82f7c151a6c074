# Count by key.
{ for (i = 1; i <= NF; i++) if (!seen[$i]++) distinct++ }
END { print distinct, seen["GET"] }
