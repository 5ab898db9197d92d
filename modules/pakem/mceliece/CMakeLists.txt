if(NOT CONFIG_PAKEM_MCELIECE)
  return()
endif()

if(NOT CONFIG_CORTEXPQ_MCELIECE)
  message(FATAL_ERROR
    "Classic McEliece has no parameter set: turn on one of CONFIG_CORTEXPQ_MCELIECE*.")
endif()
if(CONFIG_CORTEXPQ_RAM_KB AND CONFIG_CORTEXPQ_RAM_KB LESS CONFIG_PAKEM_MCELIECE_RAM_KB)
  message(FATAL_ERROR
    "A card that makes keys of the largest Classic McEliece set chosen needs "
    "${CONFIG_PAKEM_MCELIECE_RAM_KB} KB of RAM, and this board has ${CONFIG_CORTEXPQ_RAM_KB} KB. "
    "Choose a larger board, or a smaller set: mceliece348864 is the smallest.")
endif()

target_sources(pakem PRIVATE encapsulation.c generation.c key.c key_commands.c)
