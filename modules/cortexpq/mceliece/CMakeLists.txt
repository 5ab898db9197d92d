if(CONFIG_CORTEXPQ_MCELIECE)
  target_sources(cortexpq PRIVATE
    benes.c berlekamp_massey.c bit_matrix.c control_bits.c decaps.c encaps.c fft.c gf.c hashes.c
    keygen.c parity_check.c secret_key.c server.c sets.c sort.c)
  if(CONFIG_CORTEXPQ_ASM_THUMB2)
    target_sources(cortexpq PRIVATE gf_thumb2.S)
  endif()
endif()
