# An example for `west twister -T tests --device-testing --hardware-map FILE`. Put in your own
# probe ids and ports. `serial` is the console, and the fixture names the link's adapter.
- connected: true
  id: "0123456789ABCDEF01234567"
  platform: stm32f4_disco
  product: STM32 STLink
  runner: openocd
  serial: /dev/ttyUSB1
  baud: 115200
  fixtures:
    - pakem_link:/dev/ttyUSB0

- connected: false
  id: "76543210FEDCBA9876543210"
  platform: nucleo_l4r5zi
  product: STM32 STLink
  runner: openocd
  serial: /dev/ttyACM0
  baud: 115200
  fixtures:
    - pakem_link:/dev/ttyUSB2
