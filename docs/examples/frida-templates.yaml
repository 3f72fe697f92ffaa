# The built-in templates, on your own apps. An agent asks each time.
frida:
  capabilityProfile: templates
  approvalMode: ask
  targetAllowlist: [com.example.*]
