name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: build-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The build needs a C library as new as its builder's, so it is made in an older system than the runner's.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - name: Test, lint, build and install
        run: |
          git config --global --add safe.directory '*'
          bash .ci/run
      # The upload below fails only if neither is there.
      - run: ls dist/*.deb && ls dist/*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: |
            dist/*.deb
            dist/*.tar.gz
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    env:
      # With no display, Qt on Windows does not look for the system's fonts.
      QT_QPA_FONTDIR: C:\Windows\Fonts
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: choco upgrade innosetup --yes --no-progress
      - run: python run.py test -q
      # This fails unless the engine compiles, here and on macOS with the runner's own compiler.
      - run: python run.py build
      - name: Install, and run both programs' self-test
        shell: pwsh
        run: |
          function Invoke-Checked($program, $arguments) {
            $process = Start-Process $program $arguments -Wait -PassThru -NoNewWindow
            if ($process.ExitCode) { throw "$program failed with $($process.ExitCode)" }
          }
          $folder = "$env:RUNNER_TEMP\Ebbtide"
          Invoke-Checked (Get-Item dist\*-setup.exe).FullName "/VERYSILENT /SUPPRESSMSGBOXES /DIR=$folder"
          Invoke-Checked "$folder\ebbtide.exe" --self-test
          Invoke-Checked "$folder\ebbtide-window.exe" --self-test
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: dist/*-setup.exe
          if-no-files-found: error

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python run.py test -q
      - run: python run.py build
      - name: Mount the disk image, and run its self-test
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image" -nobrowse
          "$RUNNER_TEMP/image/Ebbtide.app/Contents/MacOS/ebbtide" --self-test
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: dist/*.dmg
          if-no-files-found: error
