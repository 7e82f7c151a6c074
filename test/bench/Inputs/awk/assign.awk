# Change fields.
BEGIN { OFS = "," }
{ $2 = NR; $7 = $7 * 2; print }
