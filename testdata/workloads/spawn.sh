# processes: 500 runs of a program that only the system can run
# shellcheck disable=SC2034 # The loops only count.
d='0 1 2 3 4 5 6 7 8 9'
for a in $d; do for b in $d; do
	export "setting_$a$b=a few words"
done; done
for a in 1 2 3 4 5; do for b in $d; do for c in $d; do
	nproc >/dev/null
done; done; done
echo 'done'
