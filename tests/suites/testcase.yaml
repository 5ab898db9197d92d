# A scenario for each folder here that has a suite.conf.
common:
  tags:
    - pakem
  timeout: 600
  platform_allow:
    - qemu_cortex_m3
    - mps2/an386
    - native_sim
    - stm32f4_disco
    - nucleo_l4r5zi
  integration_platforms:
    - qemu_cortex_m3
    - mps2/an386

tests:
  pakem.suite.brainpool:
    extra_args: SUITE=brainpool
  pakem.suite.card:
    extra_args: SUITE=card
  pakem.suite.card_reference:
    extra_args: SUITE=card_reference
  pakem.suite.curve448:
    extra_args: SUITE=curve448
  pakem.suite.eac:
    extra_args: SUITE=eac
  pakem.suite.frodo_saber:
    extra_args: SUITE=frodo_saber
  pakem.suite.mceliece:
    extra_args: SUITE=mceliece
  pakem.suite.mldsa:
    extra_args: SUITE=mldsa
  pakem.suite.mlkem:
    extra_args: SUITE=mlkem
  pakem.suite.pqclean:
    extra_args: SUITE=pqclean
  pakem.suite.secret:
    extra_args: SUITE=secret
  pakem.suite.storage_ram:
    extra_args: SUITE=storage_ram
  pakem.suite.store:
    extra_args: SUITE=store
  pakem.suite.symmetric:
    extra_args: SUITE=symmetric
  pakem.suite.x25519:
    extra_args: SUITE=x25519
  pakem.suite.x25519_protected:
    extra_args: SUITE=x25519_protected
