"""The figures, a file for each question. Only this package and `figures` import matplotlib."""
