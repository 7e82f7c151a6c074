# language: 18 disks of Hanoi, counting the moves
moves=0
hanoi() {
	if [ "$4" -gt 0 ]; then
		hanoi "$1" "$3" "$2" $(($4 - 1))
		last=$1$2
		moves=$((moves + 1))
		hanoi "$3" "$2" "$1" $(($4 - 1))
	fi
}
hanoi A C B 18
echo "$moves $last"
