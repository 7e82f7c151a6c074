# Count the points of a Mandelbrot set.
BEGIN {
	for (row = 0; row < 200; row++)
		for (column = 0; column < 200; column++) {
			x = y = 0
			for (n = 0; n < 100 && x * x + y * y < 4; n++) {
				t = x * x - y * y + column / 70 - 2
				y = 2 * x * y + row / 100 - 1
				x = t
			}
			inside += n == 100
		}
	print inside
}
