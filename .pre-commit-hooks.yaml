# Both look at the whole catalog, and run on every commit: pre-commit would skip one that only deletes a source file.
- id: toolreg-validate
  name: toolreg validate
  description: Check the catalog and its sources.
  entry: toolreg validate
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 4.6.2

- id: toolreg-check
  name: toolreg build --check
  description: Check the catalog, and that the committed outputs are current.
  entry: toolreg build --check
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 4.6.2
