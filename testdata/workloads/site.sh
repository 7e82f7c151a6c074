# utilities: write a small tree of pages, then render each with a menu
mkdir -p pages/about pages/blog pages/docs pages/news out
for dir in pages/*; do
	for n in $(seq 12); do
		echo "Page $n of ${dir##*/}" >"$dir/p$n.txt"
		echo Some more text. >>"$dir/p$n.txt"
	done
done
menu() {
	echo '<ul>'
	for entry in "$1"/*; do
		if [ -f "$entry" ] && [ "$entry" != "$2" ]; then
			item=${entry##*/}
			echo "<li>${item%.txt}</li>"
		fi
	done
	echo '</ul>'
}
render() {
	echo '<html><body>'
	menu "${1%/*}" "$1"
	cat "$1"
	echo '</body></html>'
}
for page in pages/*/*.txt; do
	dir=${page%/*} name=${page##*/}
	render "$page" >"out/${dir##*/}-${name%.txt}.html"
done
cat out/blog-p7.html
cat out/*.html | wc -l
