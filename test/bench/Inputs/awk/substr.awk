# Take strings apart.
{
	for (i = length($5); substr($5, i, 1) != "/"; i--)
		;
	print toupper(substr($5, i + 1, index($5, ".") - i - 1))
}
