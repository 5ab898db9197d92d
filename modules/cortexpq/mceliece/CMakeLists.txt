if(NOT CONFIG_CORTEXPQ_MCELIECE)
  return()
endif()

set(sources
  benes.c berlekamp_massey.c bit_matrix.c control_bits.c decaps.c encaps.c fft.c gf.c hashes.c
  keygen.c parity_check.c secret_key.c server.c sets.c sort.c)
target_sources(cortexpq PRIVATE ${sources})

if(CONFIG_CORTEXPQ_ASM_THUMB2)
  target_sources(cortexpq PRIVATE gf_thumb2.S)
  # With no vector unit, GCC's vectoriser loads whole slices at once and spills them.
  set_source_files_properties(${sources} TARGET_DIRECTORY cortexpq
    PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
endif()
