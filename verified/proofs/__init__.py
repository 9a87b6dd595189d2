"""The theorems of the lecture notes, proved for all sizes, and their errors, refuted."""
