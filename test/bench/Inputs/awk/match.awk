# Match expressions.
/page[0-9]*7\.(html|xml) / { pages++ }
$1 ~ /^10\.0\.1[0-2]\./ { near++ }
END { print pages, near }
