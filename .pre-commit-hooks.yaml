- id: changelint
  name: changelint check
  description: Report the faults in new changelog entries, and apply the safe fixes.
  entry: changelint check --pre-commit --fix
  language: rust
  require_serial: true
  files: &changelogs >-
    (?xi)(^|/)(
    (changelog([^a-z/][^/]*)?|changes|history|news|releases|release[-_]?notes)\.(md|markdown)
    |(changelogs?|releases|release[-_]?notes)/v?[0-9]+\.[^/]*\.md
    |changelog(\.txt)?
    |[^/]+\.(spec|changes)
    )$

- id: changelint-fmt
  name: changelint fmt
  description: Rewrite new changelog entries into canonical form.
  entry: changelint fmt --pre-commit
  language: rust
  require_serial: true
  files: *changelogs
