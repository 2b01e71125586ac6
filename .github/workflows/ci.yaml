name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          # The upgrade tests read the commit of 0.2.0.
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 26
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - name: Let the lab's webhook servers listen on port 443
        run: sudo sysctl net.ipv4.ip_unprivileged_port_start=0
      - run: .ci/fetch-test-data "$RUNNER_TEMP/test-data"
      - run: .ci/run
        env:
          KUBEFLOW_TEST_DATA: ${{ runner.temp }}/test-data
