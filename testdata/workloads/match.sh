# language: sort 300,000 generated file names with case
d='0 1 2 3 4 5 6 7 8 9'
set --
for a in $d; do for b in $d; do for c in $d; do for e in $d; do
	for s in main util read-me Makefile x; do for x in .c .h .tar.gz .md .o ''; do
		name=src/$a$b/$s$c$e$x
		case $name in
		*.[ch]) kind='source' ;;
		*.tar.* | *.zip) kind=archive ;;
		*/[A-Z]*) kind=build ;;
		*) kind=other ;;
		esac
		case $kind in archive | build)
			case $name in
			*.md) ;;
			*/7?/*99*) last=$kind:$name; set -- "$@" "$last" ;;
			esac
		esac
	done; done
done; done; done; done
echo "$# $1 $last"
