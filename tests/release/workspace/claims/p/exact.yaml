title: The inputs add up
check: toy:inputs
holds_if: 18 < total < 20
