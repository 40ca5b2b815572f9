title: A folder of notes
credit: Made for this test
licence: CC0
contains: ["*.txt"]
instructions: It is embedded.
