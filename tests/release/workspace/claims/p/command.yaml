title: The script shows a gain
check: command
with:
  cwd: script
  run: ["{python}", run.py, "{seed}", "{gain}", "{device}", "{{literal}}"]
  env: {START: "1"}
  inputs: [script/notes.txt]
arms: {ours: {gain: 5}, base: {gain: 0}}
seeds: 4
holds_if: ours.x > base.x
