- insert:
    - id: droiddeck
      name: droiddeck
    # frida-dsh-plugin has a row frida-runtime too, and DSH does not boot with two of one id. A row inside a group can
    # be patched by its id all the same, and since this group's plugin is ours, DSH never loads that row itself.
    - id: droiddeck-frida
      name: droiddeck/frida-runtime
      group: true
      config:
        - id: frida-runtime
          name: droiddeck/frida-runtime
        - id: frida-tools
          name: droiddeck/frida-runtime
