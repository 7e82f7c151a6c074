# utilities: arithmetic, which sh has built in
i=0
sum=0
while [ "$i" -lt 300 ]; do
	i=$((i + 1))
	if [ $((i % 3)) -eq 0 ]; then
		sum=$((sum + i))
	fi
	echo "line $i sum $sum"
done
