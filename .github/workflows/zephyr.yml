name: Zephyr

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  board:
    name: ${{ matrix.board }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        board: [stm32f4_disco, nucleo_l4r5zi, qemu_cortex_m3, mps2/an386, native_sim]
    defaults:
      run:
        working-directory: pakem
    env:
      BOARD_NAME: ${{ matrix.board }}
    steps:
      - uses: actions/checkout@v4
        with:
          path: pakem

      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - uses: zephyrproject-rtos/action-zephyr-setup@v1
        with:
          app-path: pakem
          toolchains: arm-zephyr-eabi

      - name: Install the terminal
        run: pip install .

      - name: Install the 32-bit compiler
        if: matrix.board == 'native_sim'
        run: sudo apt-get install -y gcc-multilib

      - name: Build the application
        run: west build -b "$BOARD_NAME"

      # On the STM32 boards this only builds.
      - name: Twister
        run: west twister -T tests -p "$BOARD_NAME" --inline-logs -v

      - name: Build every fragment
        if: matrix.board == 'stm32f4_disco' && !cancelled()
        run: |
          for fragment in conf/*.conf conf/report/*.conf; do
            west build -p -b "$BOARD_NAME" -- -DEXTRA_CONF_FILE="$fragment"
          done
