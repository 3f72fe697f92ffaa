- insert:
    - id: droiddeck
      name: droiddeck
    - id: frida-runtime
      name: droiddeck/frida-runtime
