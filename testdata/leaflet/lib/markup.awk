# Headings, lists, paragraphs, and *emphasis*.
function enter(kind) {
	if (kind == block)
		return
	if (block != "")
		print "</" block ">"
	if (kind != "")
		print "<" kind ">"
	block = kind
}

function emphasised(text,    count, piece, i, result) {
	count = split(text, piece, "*")
	for (i = 1; i <= count; i++)
		result = result (i % 2 ? piece[i] : "<em>" piece[i] "</em>")
	return result
}

/^$/ { enter(""); next }
/^#+ / { enter(""); level = length($1); sub(/^#+ /, ""); print "<h" level ">" $0 "</h" level ">"; next }
sub(/^- /, "") { enter("ul"); print "<li>" emphasised($0); next }
{ enter("p"); print emphasised($0) }
END { enter("") }
