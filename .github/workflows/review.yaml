# Tells the reviewer of a pull request whether it will sync, what changes, and what could be lost.
name: Review

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  # Runs the pull request's code, so it can only read.
  review:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
    outputs:
      reported: ${{ steps.report.outcome == 'success' }}
    steps:
      - uses: actions/checkout@v6
        with:
          # The merge commit, and its first parent: the base branch.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 26
          cache: npm
      - name: Install kustomize
        env:
          URL: https://github.com/kubernetes-sigs/kustomize/releases/download/kustomize%2Fv5.8.1/kustomize_v5.8.1_linux_amd64.tar.gz
          SHA256: 029a7f0f4e1932c52a0476cf02a0fd855c0bb85694b82c338fc648dcb53a819d
        run: |
          mkdir "$RUNNER_TEMP/tools" && cd "$RUNNER_TEMP/tools"
          curl --fail --silent --show-error --location --retry 3 --output kustomize.tar.gz "$URL"
          echo "$SHA256  kustomize.tar.gz" | sha256sum --check
          tar -xzf kustomize.tar.gz kustomize
          pwd >> "$GITHUB_PATH"
      - name: Keep upstream and its builds between runs
        uses: actions/cache@v5
        with:
          path: ~/.cache/cdk8s-kubeflow
          key: cdk8s-kubeflow-${{ hashFiles('dist/**/plan.json') }}
          restore-keys: cdk8s-kubeflow-
      - run: npm ci
      - id: synth
        run: npm run synth
      - name: Fail on a stale dist/
        run: |
          stale=$(git status --porcelain --untracked-files=all --ignored -- dist)
          if [ -n "$stale" ]; then
            echo "$stale"
            echo '::error::dist/ is not what the program writes. Run "npm run synth" and commit all of dist/.'
            exit 1
          fi
      - name: Check
        if: ${{ !cancelled() && steps.synth.outcome == 'success' }}
        run: npx cdk8s-kubeflow check dist
      - name: Diff
        id: diff
        if: ${{ !cancelled() && steps.synth.outcome == 'success' }}
        run: |
          status=0
          npx cdk8s-kubeflow diff HEAD^1 dist --format markdown > "$RUNNER_TEMP/diff.md" || status=$?
          if [ "$status" -gt 1 ] || [ ! -s "$RUNNER_TEMP/diff.md" ]; then exit 2; fi
          cat "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"
          echo "dangers=$status" >> "$GITHUB_OUTPUT"
      - id: report
        if: ${{ !cancelled() && steps.diff.outcome == 'success' }}
        uses: actions/upload-artifact@v7
        with:
          name: diff
          path: ${{ runner.temp }}/diff.md
          overwrite: true
          retention-days: 1
      # Setting the label records the dangers of that moment. A later push is held against the newest record.
      - name: Record the accepted dangers
        id: record
        if: ${{ !cancelled() && steps.diff.outcome == 'success' && github.event.action == 'labeled' && github.event.label.name == 'dangers-accepted' }}
        run: npx cdk8s-kubeflow diff HEAD^1 dist --format json > "$RUNNER_TEMP/accepted.json" || [ "$?" -eq 1 ]
      - if: ${{ !cancelled() && steps.record.outcome == 'success' }}
        uses: actions/cache/save@v5
        with:
          path: ${{ runner.temp }}/accepted.json
          key: dangers-accepted-${{ github.event.pull_request.number }}-${{ github.run_id }}
      - if: ${{ !cancelled() && steps.record.outcome == 'skipped' && contains(github.event.pull_request.labels.*.name, 'dangers-accepted') }}
        uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/accepted.json
          key: dangers-accepted-${{ github.event.pull_request.number }}-${{ github.run_id }}
          restore-keys: dangers-accepted-${{ github.event.pull_request.number }}-
      - name: Fail on a danger
        if: ${{ !cancelled() && steps.diff.outputs.dangers == '1' }}
        run: |
          accepted="$RUNNER_TEMP/accepted.json"
          if [ -f "$accepted" ] && npx cdk8s-kubeflow diff HEAD^1 dist --accepted "$accepted"; then exit 0; fi
          echo '::error::The diff found dangers that nobody has accepted: see the summary. Fix them, or set the label dangers-accepted; if it is on, take it off first.'
          exit 1

  # Can write, so it runs none of the pull request's code. Forks and Dependabot get no such token, only the summary.
  comment:
    needs: review
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - if: ${{ needs.review.outputs.reported == 'true' }}
        uses: actions/download-artifact@v8
        with:
          name: diff
      - name: Post or update the comment
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          COMMIT: ${{ github.event.pull_request.head.sha }}
          MARKER: <!-- cdk8s-kubeflow diff -->
        run: |
          [ -f diff.md ] || echo '### No diff: the review failed before it could make one' > diff.md
          { echo "$MARKER"; cat diff.md; echo; echo "As of $COMMIT."; } > comment.md
          issues="repos/$GITHUB_REPOSITORY/issues"
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))) | .id'
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field body=@comment.md
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field body=@comment.md
          fi
