# start-up: a wrapper script that looks at its arguments and ends
[ $# -eq 0 ] && exit
echo "$@"
