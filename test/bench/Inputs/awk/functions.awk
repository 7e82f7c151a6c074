# Sort an array by recursion.
function sort(a, low, high,    i, last) {
	if (low >= high)
		return
	swap(a, low, int((low + high) / 2))
	last = low
	for (i = low + 1; i <= high; i++)
		if (a[i] < a[low])
			swap(a, ++last, i)
	swap(a, low, last)
	sort(a, low, last - 1)
	sort(a, last + 1, high)
}
function swap(a, i, j,    t) { t = a[i]; a[i] = a[j]; a[j] = t }
BEGIN {
	for (i = 1; i <= 50000; i++)
		a[i] = seed = (seed * 75 + 74) % 65537
	sort(a, 1, 50000)
	print a[1], a[25000], a[50000]
}
