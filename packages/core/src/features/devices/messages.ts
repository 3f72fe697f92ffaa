import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('devices', {
  checkDevice: 'Check the device (adb_devices).',
  list: 'List the devices',
  connect: 'Connect to {{address}}',
  disconnect: 'Disconnect {{name}}',
  disconnectAll: 'Disconnect every network device',
  pair: 'Pair with {{address}}',
  reconnect: 'Reconnect {{serial}}, and restart the adb server if that hangs',
  reconnectOnly: 'Reconnect the device, and restart the adb server if that hangs',
  autoReconnect: 'Reconnect to this phone, which a call missed ({{via}})',
  knownAddress: 'known address',
  devicesLabel: 'Devices',
  noneConnectedNow: 'none is connected now',
  mayConnectToLabel: 'May connect to',
  ownLink: "the device's own link",

  notAnAddress: '{{field}}: "{{host}}" is not an address such as 192.168.1.20:5555.',
  twoPorts: 'host has the port {{inHost}}, but port is {{port}}. Give one.',
  portRequired: 'port: is required, here or in host.',
  notAPairingCode: 'expected the six digits that the device shows',

  deviceIsInState: 'Device {{serial}} is {{state}}.',
  offline: 'offline',
  unauthorized: 'unauthorized',
  authorizing: 'authorizing',
  connecting: 'connecting',
  noPermissions: 'no permissions',
  unresponsive: 'unresponsive',
  unsupported: 'unsupported',
  disconnected: 'disconnected',
  unauthorizedAdvice: 'Unlock the device and accept "Allow USB debugging?". If it does not ask, replug it.',
  authorizingAdvice: "The device is checking this computer's key. Try again.",
  noPermissionsAdvice:
    'This user may not open the USB device. Install the udev rules for Android and join the plugdev group.',
  offlineAdvice:
    'Wait if it is rebooting. Otherwise replug it, or check its network and that Wireless debugging is on, and reconnect.',
  connectingAdvice: 'The connection is being set up. Try again.',
  unresponsiveAdvice: 'It is listed but does not answer. Wake it, and check its cable or Wi-Fi.',
  unsupportedAdvice: 'DroidDeck needs Android 7 or later, and this device is older.',
  disconnectedAdvice: 'adb no longer lists it. Plug it in or connect again.',
  otherModeAdvice: 'It is in {{mode}} mode. Boot it into Android.',

  answered: '{{command}} answered: {{answer}}',
  answeredNothing: '{{command}} answered: nothing',
  exited: '{{program}} exited with {{exitCode}}: {{reason}}',
  tooMuchOutput: '{{program}} printed more than {{limit}}.',

  serverHangs: 'The adb server at {{address}} hangs. End its process, and try again.',
  serverSilent: 'The adb server at {{address}} does not answer.',
  serverStartLate: '"{{adb}} start-server" did not finish. Run it in a terminal to see why.',

  demoNeedsNoAdb: 'The demo device needs no adb: add --demo.',
  severalDevices: 'There are several devices. Give one as serial: {{devices}}.',
  severalNamed: 'Several devices are named {{serial}}. Give one as serial: {{devices}}.',
  noneConnected: 'No device is connected.',
  howToConnect: 'Plug one in with USB debugging on, use adb_connect, or try the demo device with --demo.',
  noSuchDevice: 'There is no device {{name}}.',
  connectedDevices: 'Connected: {{devices}}.',
  chooseAnother: 'Choose another.',

  connectAdvice: 'Check the address under Wireless debugging, and that this computer is paired and on its network.',
  pairAdvice:
    'Keep "Pair device with pairing code" open on the device, and use the port and code it shows. Pairing needs adb 30 or later.',
  withFullStop: '{{reason}}.',
  knownButOffline:
    'adb knows {{serial}}, but it is offline. Check that adb listens there, then disconnect it and connect again.',
  onSeveralServers: 'Several adb servers have {{name}}. Give one of {{names}}.',
  notANetworkDevice: '{{name}} is not a connected network device.',

  turnOnWirelessDebugging:
    "Turn on Wireless debugging in the phone's Developer options. If DroidDeck has never been paired with it, pair it first{{hint}}.",
  noAdbdOnPhone: 'No adbd answered on this phone.',
  portsScanned: 'Ports {{first}} to {{last}} of {{host}} were scanned.',
  plugInOrConnect: 'Plug it in, or check that Wireless debugging is on and connect to its address{{hint}}.',
  unreachable: '{{serial}} could not be reached.',
  noneReachable: 'No device could be reached.',
  hasNoAdbd: '{{address}} has no adbd.',
  awaitsAuthorization: '{{address}} waits for "Allow debugging?" to be accepted on its screen.',
  isAnotherDevice: '{{address}} is another device.',
  hasForeignShell: "{{address}} has a shell that is not Android's.",
  refusedAdb: '{{address}} did not let adb in.',
})
