# Choose lines by comparing fields.
$6 == 404 || ($4 == "POST" && $7 > 8000) { print $5 }
