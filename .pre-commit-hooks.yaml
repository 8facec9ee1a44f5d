- id: changelint
  name: changelint check
  description: Report the faults in new changelog entries, and apply the safe fixes.
  entry: changelint check --pre-commit --fix
  language: rust
  require_serial: true
  files: &changelogs >-
    (?xi)^(?!(.*/)?((node_modules|vendor|third_party)/|changelog[^/]*template[^/]*$))(.*/)?(
    (changelog(v?[^a-z/][^/]*)?
      |(changes|history|news|releases|release[-_]?notes)([-_.v]*[0-9][^/]*)?
      |(changelogs?|changes?|history|news|releases?|release[-_]?notes?)/v?[0-9]+\.[0-9x][^/]*
    )\.(md|markdown|rst)
    |changelog(\.txt)?
    |debian/[^/]+\.changelog
    |[^/]+\.(spec|changes)
    |(changelog(\.d)?|changes|news|newsfragments|\.changeset|\.changes|\.chloggen)/([^/]+/)?[^/]+
    |release-notes/maps/.+
    |release-notes-draft\.md
    )$

- id: changelint-fmt
  name: changelint fmt
  description: Rewrite new changelog entries into canonical form.
  entry: changelint fmt --pre-commit
  language: rust
  require_serial: true
  files: *changelogs
