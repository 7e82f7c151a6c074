# Split fields further.
{ split($1, octet, "."); n = split($5, part, "/"); print octet[4] ":" part[n] }
