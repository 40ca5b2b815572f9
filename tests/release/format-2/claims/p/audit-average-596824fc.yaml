# Written by `claimtest audit`, which never changes it again. Edit, rename or delete it.
title: The average 87.8 of “Ours, Mean” follows from the table's other numbers
by: authors
stated_in: Table 1, paper.tex:11
rationale: Found by the audit as a mismatch. “Ours, Mean” prints 87.8, and (81.2 + 94.5 + 90.3) / 3 = 88.67
  (88.62 to 88.72, allowing for rounding). Column “Mean” is the mean of “Cats”, “Dogs” and “Birds” in 4 other
  rows.
scope: The printed numbers alone. It does not say which of them is as it was meant.
check: arithmetic
with:
  values:
    parts: ['81.2', '94.5', '90.3']
  formula: mean(parts)
  reported: '87.8'
  rounded: [parts]
