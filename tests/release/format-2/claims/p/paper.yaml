title: An invented paper
findings: [gain]
concerns:
  size:
    text: The gain may be small.
