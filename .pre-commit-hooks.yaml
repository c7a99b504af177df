# Each hook runs on the whole project: an edit to one file can break another, and `exclude` must hold.
- id: playproof-check
  name: playproof check
  description: Check game content for integrity, fair play and house rules.
  entry: playproof check
  args: ["."]
  language: python
  files: (?i)\.(play|json|csv|tsv|xlsx|po|txt|tmj|tsj|tsx|tj|tx)$
  pass_filenames: false

- id: playproof-fmt
  name: playproof fmt
  description: Format .play files.
  entry: playproof fmt
  args: ["."]
  language: python
  files: (?i)\.play$
  pass_filenames: false

- id: playproof-test
  name: playproof test
  description: Run test blocks, and hold matches to their balance bands.
  entry: playproof test --allow-empty
  args: ["."]
  language: python
  files: (?i)\.(play|json|csv|tsv|xlsx|po|txt|tmj|tsj|tsx|tj|tx)$
  pass_filenames: false
