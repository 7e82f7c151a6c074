# Tests of the in-process tools.
