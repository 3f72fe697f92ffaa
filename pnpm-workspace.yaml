packages:
  - apps/*
  - packages/*
  - e2e

# The `node` package puts Node 24 first on PATH in every script, so a checkout starts on Node 20.
allowBuilds:
  node: true
  # Its script downloads the native binding. Its types and its JavaScript layer are all that is needed here.
  frida: false

# scripts/setup.js installs; a script must not start a second install of its own.
verifyDepsBeforeRun: false
