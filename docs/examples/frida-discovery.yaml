# Processes and apps can be listed, and nothing is injected. This is the default.
frida:
  capabilityProfile: discovery
