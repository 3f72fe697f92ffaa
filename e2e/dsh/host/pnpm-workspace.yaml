# The DSH that the plugin is tested in. It is installed outside the checkout, by e2e/machine/dsh.ts.
# With newer Cordis packages, this release does not boot.
overrides:
  "@deepseek-ai/cordis": 4.0.1
  "@deepseek-ai/cordis-plugin-group": 1.0.1
  "@deepseek-ai/cordis-plugin-hmr": 1.0.16
  "@deepseek-ai/cordis-plugin-include": 1.0.6
  "@deepseek-ai/cordis-plugin-loader": 1.0.2
  "@deepseek-ai/cordis-plugin-timer": 1.1.3
allowBuilds:
  {
    "@deepseek-ai/dsh-subprocess-local": false,
    "@google/genai": false,
    koffi: false,
    node-pty: false,
    protobufjs: false,
    pnpm: true,
  }
