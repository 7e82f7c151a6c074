# utilities: take strings apart, with expansions where sh has them
for n in $(seq 100); do
	url="/Docs/Section_$n/index.html?lang=en"
	page=${url%%\?*}
	title=${page%/index.html}
	title=$(echo "${title##*/}" | tr _ ' ')
	slug=$(echo "$title" | tr 'A-Z ' 'a-z-')
	case $slug in
	*5) echo "$slug $(echo "$title" | wc -w)" ;;
	esac
done
