---
requires_ansible: ">=2.16.0"
plugin_routing:
  modules:
    commands: {action_plugin: gpuprov.stack.change}
    edit: {action_plugin: gpuprov.stack.change}
    enrol: {action_plugin: gpuprov.stack.change}
    packages: {action_plugin: gpuprov.stack.change}
    reset: {action_plugin: gpuprov.stack.change}
    restore: {action_plugin: gpuprov.stack.change}
    venv: {action_plugin: gpuprov.stack.change}
