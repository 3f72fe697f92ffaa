import { expect, test } from 'vitest'
import { parseDeviceList } from './device-list.ts'

test('reads every kind of row, and counts those that are no device', () => {
  const { transports, unreadable } = parseDeviceList(
    [
      'R58M123                device usb:1-4 product:a52 model:SM_A525F device:a52 transport_id:1',
      'adb-X-y (2)._adb-tls-connect._tcp device product:p model:Pixel_8 device:shiba transport_id:2',
      '(no serial number)     unauthorized 3-1 transport_id:3',
      'ABC                    no permissions (user in plugdev group; are your udev rules wrong?); see [http://d.example/device.html] usb:1-2 transport_id:4',
      'DEF                    hibernating transport_id:5',
      '%%%',
    ].join('\n'),
  )
  expect(transports.map(({ serial, state, model, transportId }) => [serial, state, model, transportId])).toEqual([
    ['R58M123', 'device', 'SM_A525F', 1],
    ['adb-X-y (2)._adb-tls-connect._tcp', 'device', 'Pixel_8', 2],
    ['(no serial number)', 'unauthorized', null, 3],
    ['ABC', 'no permissions', null, 4],
    ['DEF', 'hibernating', null, 5],
  ])
  expect(unreadable).toBe(1)
})
