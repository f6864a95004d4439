name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tox:
    name: ${{ matrix.envs }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", envs: "lint,py311" }
          - { python: "3.12", envs: py312 }
          - { python: "3.13", envs: py313 }
          - { python: "3.11", envs: "pack-ar,pack-bn,pack-de,pack-en,pack-es,pack-fi,pack-fr,pack-id,pack-ja,pack-ko,pack-pt,pack-ru,pack-sv,pack-sw,pack-te,pack-th,pack-tr,pack-zh" }
          - { python: "3.11", envs: stanza }
          - { python: "3.11", envs: trankit }
          - { python: "3.11", envs: train }
          # The runner's image has Java, Chromium and npm.
          - { python: "3.11", envs: full-eval }
          - { python: "3.11", envs: quizzes }
          - { python: "3.11", envs: dask }
          - { python: "3.11", envs: datasets }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: matrix.envs == 'quizzes'
        run: sudo apt-get update && sudo apt-get install -y poppler-utils fonts-noto-core
      - run: pip install tox
      - run: tox -e ${{ matrix.envs }}
