# A frida-server that was started with --token. Export BENCH_FRIDA_TOKEN where DroidDeck runs.
frida:
  capabilityProfile: templates
  targetAllowlist: [com.example.*]
  devices:
    - alias: bench
      kind: remote
      address: 192.0.2.10:27042
      tokenEnv: BENCH_FRIDA_TOKEN
      # Without TLS the token crosses the network in the clear. For TLS, start the server with --certificate.
      # certificate: bench-certificate.pem
    - alias: phone
      kind: usb
