name: Reformat changelogs

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

jobs:
  reformat:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install changelint
        run: cargo install --locked --path .
      - name: Reformat and open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          changelint check --fix || test $? -eq 1
          changelint fmt
          if git diff --quiet; then exit 0; fi
          git switch -C changelint/reformat
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit -am 'Reformat the changelogs'
          git push --force origin changelint/reformat
          if [ -z "$(gh pr list --head changelint/reformat --json number --jq '.[].number')" ]; then
            gh pr create --fill --head changelint/reformat
          fi
