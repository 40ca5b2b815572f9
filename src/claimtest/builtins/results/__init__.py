"""`check: results`: a file with a row for each run or test item, as people and spreadsheets really save one.

What can be read in one way only is read. Anything else is an error that names the line: no number is
guessed, and no run is dropped.
"""
