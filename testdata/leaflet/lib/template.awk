# Turns a template into rc. A line that starts with @ is a command, and [[...]] is a list of words.
function quoted(text) {
	gsub(/'/, "''", text)
	return "'" text "'"
}

/^@/ { print substr($0, 2); next }

{
	for (rest = $0; match(rest, /\[\[[^\]]*\]\]/); rest = substr(rest, RSTART + RLENGTH)) {
		print "echo -n " quoted(substr(rest, 1, RSTART - 1))
		print "echo -n " substr(rest, RSTART + 2, RLENGTH - 4)
	}
	print "echo " quoted(rest)
}
