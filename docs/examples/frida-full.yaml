# Raw scripts, on one app. It may be killed, and spawned while it runs.
frida:
  capabilityProfile: full
  approvalMode: ask
  targetAllowlist: [com.example.app.debug]
  allowKill: true
