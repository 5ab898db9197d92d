# The real terminal opens the real application.
common:
  tags:
    - pakem
  timeout: 300
  harness: pytest
  harness_config:
    pytest_dut_scope: session
  platform_allow:
    - qemu_cortex_m3
    - mps2/an386
    - native_sim
    - stm32f4_disco
    - nucleo_l4r5zi
  integration_platforms:
    - qemu_cortex_m3
    - mps2/an386
    - native_sim

tests:
  pakem.card.reference: {}
  pakem.card.measure:
    extra_args: EXTRA_CONF_FILE=conf/measure.conf
    # There, computing takes no time and uses the host's stack.
    platform_exclude:
      - native_sim
  pakem.card.fast:
    extra_args: EXTRA_CONF_FILE=fast.conf
  pakem.card.every_kem:
    extra_args: EXTRA_CONF_FILE=conf/every-kem.conf
    platform_exclude:
      - qemu_cortex_m3
