name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A build needs its builder's libraries, so Linux is the oldest that we support.
        system: [ubuntu-22.04, windows-2022, macos-14]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install the tools, and the libraries that the .deb depends on
        if: runner.os == 'Linux'
        run: |
          source scripts/system-packages.sh
          install_packages "${WINDOW_PACKAGES[@]}" libwayland-{client0,cursor0,egl1} dpkg-dev \
            debootstrap debian-archive-keyring xvfb xdotool imagemagick tesseract-ocr{,-chi-sim}
      - name: Install NSIS
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"

      - run: python packaging/build.py

      - name: Install, use and remove the .deb
        if: runner.os == 'Linux'
        run: sudo "$(command -v python)" packaging/check_deb.py
      - name: Install, use and remove setup.exe
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $folder = "$env:LOCALAPPDATA\Programs\Lanescope"
          Start-Process (Get-Item dist\*-setup.exe) /S -Wait
          python packaging/smoke_test.py "$folder\lanescope.exe"
          Start-Process "$folder\lanescope-gui.exe" "--demo --screenshot window.png" -Wait
          if (-not (Test-Path window.png)) { throw "The window did not open" }
          Start-Process "$folder\uninstall.exe" /S -Wait
          if (Test-Path $folder) { throw "Uninstalling left files" }
      - name: Install and use the .dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          cp -R "$RUNNER_TEMP/image/Lanescope.app" /Applications/
          codesign --verify --deep /Applications/Lanescope.app
          program=/Applications/Lanescope.app/Contents/MacOS/lanescope
          python packaging/smoke_test.py "$program"
          # As the Finder opens a file: by an event. Its index shows that the event arrived.
          "$program" demo "$RUNNER_TEMP/demo" --ranks 1
          open -a /Applications/Lanescope.app "$RUNNER_TEMP/demo/rank0_ascend_pt"
          sleep 30
          ls ~/Library/Caches/lanescope/index-*

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
